import type { Command } from 'commander';
import { withOutputFlags } from '../../flags/flags.js';
import { count, text } from '../../flags/values.js';

export function declareRegrade(program: Command): Command {
  const command = program
    .command('regrade')
    .description('grade a stored run again from its changes; start no agent')
    .argument('<run-dir>', 'a stored run: RESULTS_DIR/RUN_ID', text)
    .option('--concurrency <n>', 'trials at a time (default: as in the run)', count)
    .option('--workspaces-dir <dir>', 'where workspaces are made', text);
  return withOutputFlags(command);
}
