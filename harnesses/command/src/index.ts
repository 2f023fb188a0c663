import { EMPTY_CONTRACT, type Harness, NO_TOOLS, type Plugin, z } from '@bench/core/spi';

const options = z.strictObject({
  run: z.tuple([z.string().min(1)], z.string()).describe('The program and its arguments; no shell is involved'),
});

const withTaskDir = (word: string, taskDir: string): string => word.replaceAll('{{task_dir}}', () => taskDir);

const command: Harness<z.output<typeof options>> = {
  name: 'command',
  contract: EMPTY_CONTRACT,
  tools: NO_TOOLS,
  options,
  program: (settings, taskDir) => ({
    command: withTaskDir(settings.options.run[0], taskDir),
    install: 'install it, or correct agent.options.run; a program kept beside the task is "{{task_dir}}/NAME"',
  }),
  launch: ({ prompt, settings, taskDir, trial }) => ({
    args: settings.options.run.slice(1).map((word) => withTaskDir(word, taskDir)),
    env: { BENCH_TASK_ID: trial.taskId, BENCH_ARM: trial.arm, BENCH_TRIAL: String(trial.number) },
    stdin: prompt,
  }),
};

/** The `command` harness: any program is the agent, with the prompt on stdin and stdout as its answer. */
const plugin: Plugin = { name: '@bench/harness-command', spiVersion: 1, harnesses: [command] };

export default plugin;
