import type { Command } from 'commander';
import { repeated, text } from './flag-values.js';
import { withOutputFlags } from './flags.js';

export function withSnapshotUpdateFlags(command: Command): Command {
  command
    .argument('[run-dir]', 'a stored run (default: the latest)', text)
    .option('--task <id>', 'only this task, from the latest run that has it (repeatable)', repeated)
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text);
  return withOutputFlags(command);
}
