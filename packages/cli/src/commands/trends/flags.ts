import type { Command } from 'commander';
import { type OutputFlags, withOutputFlags } from '../../flags/flags.js';
import { repeated, text } from '../../flags/values.js';

export interface TrendsFlags extends OutputFlags {
  suite?: string[];
  task?: string[];
  mock?: boolean;
  from?: string;
}

export function declareTrends(program: Command): Command {
  const trends = program
    .command('trends')
    .description('show pass rates, scores and regressions over the last 30 days')
    .option('--suite <name>', 'only this suite (repeatable)', repeated)
    .option('--task <id>', 'only this task (repeatable)', repeated)
    .option('--mock', 'show scripted runs instead of real ones')
    .option('--from <sink>', "ask a sink instead of the history's files", text);
  return withOutputFlags(trends);
}
