import { type Command, InvalidArgumentError, Option } from 'commander';
import { type OutputFlags, withOutputFlags } from './flags.js';

export interface AuditFlags extends OutputFlags {
  taskOutcome?: 'pass' | 'fail';
  evaluationValidity?: 'clean' | 'contaminated' | 'unauditable';
  officialOutcome?: 'pass' | 'fail' | 'invalid';
  notes?: string;
  force?: boolean;
  limit?: number;
}

function count(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return Number(value);
}

export function withAuditFlags(command: Command): Command {
  const verdict = (name: string, help: string, words: string[]) => new Option(`${name} <verdict>`, help).choices(words);
  command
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
