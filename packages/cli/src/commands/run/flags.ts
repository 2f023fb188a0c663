import type { Command } from 'commander';
import { withRunFlags } from '../../flags/flags.js';

export function declareRun(program: Command): Command {
  return withRunFlags(program.command('run')).description('run the trials, grade them and report pass rates');
}

export function declarePlan(program: Command): Command {
  return withRunFlags(program.command('plan')).description('check and show all that run would do; start no agent');
}
