import type { Command } from 'commander';
import { repeated, text } from '../flag-values.js';
import { type OutputFlags, withOutputFlags } from '../flags.js';
import { lazily } from './lazily.js';

export interface TrendsFlags extends OutputFlags {
  suite?: string[];
  task?: string[];
  mock?: boolean;
  from?: string;
}

export interface SyncFlags extends OutputFlags {
  resultsDir?: string;
}

export function declareHistory(program: Command): void {
  const trends = program
    .command('trends')
    .description('show pass rates, scores and regressions over the last 30 days')
    .option('--suite <name>', 'only this suite (repeatable)', repeated)
    .option('--task <id>', 'only this task (repeatable)', repeated)
    .option('--mock', 'show scripted runs instead of real ones')
    .option('--from <sink>', "ask a sink instead of the history's files", text);
  withOutputFlags(trends).action(lazily(() => import('../commands/trends.js')));

  const sync = program
    .command('history')
    .description('work on the record of all runs')
    .command('sync')
    .description('take in the stored runs that the history lacks, and send all of it to each sink')
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text);
  withOutputFlags(sync).action(lazily(() => import('../commands/history-sync.js')));
}
