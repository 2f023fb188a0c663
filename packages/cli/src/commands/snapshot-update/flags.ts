import type { Command } from 'commander';
import { withOutputFlags } from '../../flags/flags.js';
import { repeated, text } from '../../flags/values.js';

export function declareSnapshotUpdate(program: Command): Command {
  const command = program
    .command('snapshot')
    .description("work on the tasks' baselines")
    .command('update')
    .description('accept what a stored run produced as the baselines; start no agent')
    .argument('[run-dir]', 'a stored run (default: the latest)', text)
    .option('--task <id>', 'only this task, from the latest run that has it (repeatable)', repeated)
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text);
  return withOutputFlags(command);
}
