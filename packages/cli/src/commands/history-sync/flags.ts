import type { Command } from 'commander';
import { type OutputFlags, withOutputFlags } from '../../flags/flags.js';
import { text } from '../../flags/values.js';

export interface SyncFlags extends OutputFlags {
  resultsDir?: string;
}

export function declareHistorySync(program: Command): Command {
  const sync = program
    .command('history')
    .description('work on the record of all runs')
    .command('sync')
    .description('take in the stored runs that the history lacks, and send all of it to each sink')
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text);
  return withOutputFlags(sync);
}
