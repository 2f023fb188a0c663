import { type Harness, type LaunchContext, NO_TOOLS, type Plugin, z } from '@bench/core/spi';

const options = z.strictObject({
  run: z.tuple([z.string().min(1)], z.string()).describe('The program and its arguments; no shell is involved'),
});

function fillPlaceholders(word: string, { taskDir, workspace, trial }: LaunchContext): string {
  const values = new Map([
    ['task_dir', taskDir],
    ['workspace_path', workspace],
    ['trial_id', trial.id],
    ['port', String(trial.port)],
    ['slot', String(trial.slot)],
  ]);
  return word.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => values.get(name) ?? whole);
}

const command: Harness<z.output<typeof options>> = {
  name: 'command',
  contract: {},
  tools: NO_TOOLS,
  options,
  program: (settings, taskDir) => ({
    command: settings.options.run[0].replaceAll('{{task_dir}}', () => taskDir),
    install: 'install it, or correct agent.options.run; a program kept beside the task is "{{task_dir}}/NAME"',
  }),
  launch(context) {
    const { prompt, settings, trial } = context;
    return {
      args: settings.options.run.slice(1).map((word) => fillPlaceholders(word, context)),
      env: { BENCH_TASK_ID: trial.taskId, BENCH_ARM: trial.arm, BENCH_TRIAL: String(trial.number) },
      stdin: prompt,
    };
  },
};

/** The `command` harness: any program is the agent, with the prompt on stdin and stdout as its answer. */
const plugin: Plugin = { name: '@bench/harness-command', spiVersion: 1, harnesses: [command] };

export default plugin;
