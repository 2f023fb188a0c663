import type { Command } from 'commander';
import { type OutputFlags, withOutputFlags } from '../../flags/flags.js';
import { count, text } from '../../flags/values.js';

export interface RunsFlags extends OutputFlags {
  limit?: number;
  resultsDir?: string;
}

export function declareRuns(program: Command): Command {
  return withOutputFlags(program.command('runs'))
    .description('list the runs, newest first, with their state and progress')
    .option('--limit <n>', 'how many to list (default: 20, and all with --json)', count)
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text);
}
