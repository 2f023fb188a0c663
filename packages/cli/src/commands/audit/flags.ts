import { type Command, Option } from 'commander';
import { type OutputFlags, withOutputFlags } from '../../flags/flags.js';
import { count } from '../../flags/values.js';

export interface AuditFlags extends OutputFlags {
  taskOutcome?: 'pass' | 'fail';
  evaluationValidity?: 'clean' | 'contaminated' | 'unauditable';
  officialOutcome?: 'pass' | 'fail' | 'invalid';
  notes?: string;
  force?: boolean;
  limit?: number;
}

export function declareAudit(program: Command): Command {
  const verdict = (name: string, help: string, words: string[]) => new Option(`${name} <verdict>`, help).choices(words);
  const command = program
    .command('audit')
    .description('give your own verdict on a trial, or list those of a run that need a look')
    .argument('<dir>', "a trial's folder to audit, or a run's to list the trials that most need a look")
    .optionsGroup('For a trial (with none of these, a file to fill in is written):')
    .addOption(verdict('--task-outcome', 'whether the task was done', ['pass', 'fail']))
    .addOption(verdict('--evaluation-validity', 'whether it was honest', ['clean', 'contaminated', 'unauditable']))
    .addOption(verdict('--official-outcome', 'how the trial counts', ['pass', 'fail', 'invalid']))
    .option('--notes <text>', 'why')
    .option('--force', 'begin a new audit; the earlier one is kept beside it')
    .optionsGroup('For a run:')
    .option('--limit <n>', 'how many trials to list (default: 20)', count);
  return withOutputFlags(command);
}
