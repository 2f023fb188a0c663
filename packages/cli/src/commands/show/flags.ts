import type { Command } from 'commander';
import { type OutputFlags, withOutputFlags } from '../../flags/flags.js';

export interface ShowFlags extends OutputFlags {
  transcript?: boolean;
  follow?: boolean;
}

export function declareShow(program: Command): Command {
  return withOutputFlags(program.command('show'))
    .description("print a trial's report, or its whole conversation")
    .argument('<trial-dir>', 'RESULTS_DIR/RUN_ID/trials/TASK/ARM/N')
    .option('--transcript', 'print the conversation; with --json, an event on each line')
    .option('--follow', 'print the conversation as it goes on, until the trial ends');
}
