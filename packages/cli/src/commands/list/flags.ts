import type { Command } from 'commander';
import { withOutputFlags, withSelectionFlags } from '../../flags/flags.js';

export function declareList(program: Command): Command {
  return withOutputFlags(withSelectionFlags(program.command('list'))).description('list the tasks');
}
