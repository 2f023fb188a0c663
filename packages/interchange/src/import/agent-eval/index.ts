import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Conversion } from '../../conversion/conversion.js';
import { convertEach, findFolders, requireFolder } from '../source-folder.js';
import { readExperiments } from './experiments.js';
import { convertFixture, PROMPT } from './fixture.js';

const NEXT = [
  'No eval has a reference solution, so bench check shows only that each fails untouched.',
  "An experiment's agent, model, runs and timeout are not imported: give them to bench run.",
];

const isFixture = (folder: string): boolean => readdirSync(folder).includes(PROMPT);

export function importAgentEval(source: string): Conversion {
  requireFolder(source);
  const inner = join(source, 'evals');
  const start = !isFixture(source) && statSync(inner, { throwIfNoEntry: false })?.isDirectory() ? inner : source;
  const top = isFixture(start) ? dirname(start) : start;
  const evals = evalsFolderOf(top) ?? top;
  const rules = readExperiments(dirname(evals));
  const { tasks, skipped } = convertEach(findFolders(start, isFixture), (dir) =>
    convertFixture(dir, relative(evals, dir), rules),
  );
  return { converted: tasks, skipped, next: tasks.length > 0 ? NEXT : [] };
}

/** The nearest `evals` folder at or above. Evals are named from it, so a partial import gives the same names. */
function evalsFolderOf(folder: string): string | undefined {
  if (basename(folder) === 'evals') return folder;
  return dirname(folder) === folder ? undefined : evalsFolderOf(dirname(folder));
}
