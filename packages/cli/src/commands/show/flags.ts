import type { Command } from 'commander';
import { withOutputFlags } from '../../flags/flags.js';

export function declareShow(program: Command): Command {
  return withOutputFlags(program.command('show'))
    .description("print a trial's report")
    .argument('<trial-dir>', 'RESULTS_DIR/RUN_ID/trials/TASK/ARM/N');
}
