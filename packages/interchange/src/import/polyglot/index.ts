import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Conversion } from '../../conversion/conversion.js';
import { convertEach, findFolders, requireFolder } from '../source-folder.js';
import { installRunners } from '../test-runner.js';
import { CONFIG, convertExercise } from './exercise.js';

/** The benchmark's other languages. Each is named once, not for each of its exercises. */
const OTHER_LANGUAGES = ['cpp', 'go', 'java', 'rust'];

const isOtherLanguage = (folder: string): boolean =>
  OTHER_LANGUAGES.includes(basename(folder)) && existsSync(join(folder, 'exercises'));
const isExercise = (folder: string): boolean =>
  [CONFIG, '.docs/instructions.md'].some((path) => existsSync(join(folder, path)));

export function importPolyglot(source: string): Conversion {
  requireFolder(source);
  const folders = findFolders(source, (folder) => isExercise(folder) || isOtherLanguage(folder));
  const { tasks, skipped } = convertEach(folders.filter(isExercise), convertExercise);
  const reason = 'only Python and JavaScript exercises are imported';
  const runners = tasks.flatMap(({ runner }) => runner ?? []);
  return {
    converted: tasks.map(({ runner, ...task }) => task),
    skipped: [...folders.filter(isOtherLanguage).map((folder) => ({ source: folder, reason })), ...skipped],
    next: tasks.length > 0 ? ['Run bench check on that folder: it names each exercise whose stub passes already.'] : [],
    finish: (out) => installRunners(out, runners),
  };
}
