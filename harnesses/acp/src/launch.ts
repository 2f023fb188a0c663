import { createRequire } from 'node:module';
import type { HarnessProgram, Launch, LaunchContext } from '@bench/core/spi';
import { profileOf } from './agents/index.js';
import type { Options } from './agents/options.js';
import type { Settings } from './agents/profile.js';
import { inputLine } from './client/protocol.js';

const withTaskDir = (word: string, taskDir: string): string => word.replaceAll('{{task_dir}}', () => taskDir);

/** An unknown program is not asked for its version, since it may be `node` or `npx`. The agent says it when it starts. */
export function program(settings: Settings, taskDir: string): HarnessProgram {
  return {
    command: settings.program ?? withTaskDir(settings.options.run[0], taskDir),
    install: 'install it, or correct agent.options.run; a program kept beside the task is "{{task_dir}}/NAME"',
    ...profileOf(settings.options)?.program,
  };
}

export function launch(context: LaunchContext<Options>): Launch {
  const { prompt, taskDir, mcpServers = [] } = context;
  const { options } = context.settings;
  const { args: added = [], env, files } = profileOf(options)?.configure(context) ?? {};
  const args = options.run.slice(1).map((word) => withTaskDir(word, taskDir));
  return {
    command: process.execPath,
    args: [createRequire(import.meta.url).resolve('#client'), context.program, ...args, ...added],
    env: { ...options.variables, ...env },
    files,
    stdin: inputLine({ authMethod: options.auth_method, mcpServers }) + inputLine({ prompt }),
    holdStdin: true,
    stop: { stdin: inputLine('cancel') },
  };
}
