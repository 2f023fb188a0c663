import type { Command } from 'commander';
import { withRunFlags } from '../../flags/flags.js';

export function declarePlan(program: Command): Command {
  return withRunFlags(program.command('plan')).description('check and show all that run would do; start no agent');
}
