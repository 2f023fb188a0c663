import type { Command } from 'commander';
import { type RunFlags, withOutputFlags, withSelectionFlags } from '../../flags/flags.js';
import { count, port, text } from '../../flags/values.js';

export interface CheckFlags extends RunFlags {
  strict?: boolean;
}

export function declareCheck(program: Command): Command {
  const command = withSelectionFlags(program.command('check'))
    .description('prove that each solution passes and doing nothing fails; start no agent')
    .optionsGroup('Check:')
    .option('--strict', 'also exit 1 when a task is unproven')
    .option('--trials <n>', 'grade each side this many times, and fail a flaky task (default: 1)', count)
    .option('--concurrency <n>', 'tasks at a time (default: 2)', count)
    .option('--workspaces-dir <dir>', 'where workspaces are made', text)
    .option('--server-port <n>', "the port of the tasks' server", port)
    .option('--server-url <url>', 'a server that is running already, in place of starting one', text);
  return withOutputFlags(command);
}
