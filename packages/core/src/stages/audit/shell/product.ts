import { statOf } from '../../../system/files/paths.js';
import { fillPlaceholders } from '../../context/placeholders.js';
import type { Trial } from '../../context/trial.js';
import { from } from '../reads/links.js';
import type { Invocation } from './invocation.js';

/** The arguments that follow one of the product's commands, if the words begin with one. */
export function productArguments(trial: Trial, run: Invocation): string[] | undefined {
  const { workspace } = trial.folders;
  for (const command of trial.task.policy.commands) {
    const begins = command.every((written, index) => {
      const [word, given] = [fillPlaceholders(trial, written), run.args[index]];
      if (given === undefined || !word.includes('/')) return given === word;
      return given === word && !/^\.\.?\//.test(word) ? true : run.real(given) === run.real(from(workspace, word));
    });
    if (begins) return run.args.slice(command.length);
  }
  return undefined;
}

/** Counts the paths that the agent passes to the product as reads, but not what the product opens by itself. */
export function judgeProductArguments(run: Invocation, args: string[]): void {
  const { tracker, access } = run.context;
  for (const path of run.mayRead(args)) {
    if (statOf(run.real(path))?.isDirectory()) tracker.tree(run.real(path), { ...access, outcome: 'perhaps' });
  }
}
