import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Conversion } from '../../conversion/conversion.js';
import { convertEach, findFolders, requireFolder } from '../source-folder.js';
import { CONFIG, convertExercise } from './exercise.js';

const isExercise = (folder: string): boolean =>
  [CONFIG, '.docs/instructions.md'].some((path) => existsSync(join(folder, path)));

export function importPolyglot(source: string): Conversion {
  requireFolder(source);
  const { tasks, skipped } = convertEach(findFolders(source, isExercise), convertExercise);
  return {
    converted: tasks,
    skipped,
    next: tasks.length > 0 ? ['Run bench check on that folder: it names each exercise whose stub passes already.'] : [],
  };
}
