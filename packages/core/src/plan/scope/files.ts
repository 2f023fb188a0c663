import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { KeyPath } from '../../system/data/key-path.js';
import { isInside, statOf, suggestPath, userPath } from '../../system/files/paths.js';
import { readText } from '../../system/files/text.js';
import { setterOf } from './merge.js';
import { oncePerPlan, report, type Scope } from './scope.js';

type EntryType = 'file' | 'folder' | 'any';

export const realPath = oncePerPlan((path: string) => realpathSync.native(path));

/** Resolves a setting's path from the file that set it. Reports a missing or wrong entry, and gives undefined. */
export function locate(scope: Scope, key: KeyPath, written: string, type: EntryType): string | undefined {
  return existing(scope, key, written, settingPath(scope, key, written), type);
}

function existing(scope: Scope, key: KeyPath, written: string, path: string, type: EntryType): string | undefined {
  const stats = statOf(path);
  if (!stats) report(scope, key, { message: `"${written}" does not exist`, fix: suggestPath(written, path) });
  else if (type === 'any' || (type === 'file' ? stats.isFile() : stats.isDirectory())) return path;
  else report(scope, key, { message: `"${written}" is not a ${type}`, fix: `name a ${type}` });
  return undefined;
}

export function settingPath(scope: Scope, key: KeyPath, written: string): string {
  return userPath((setterOf(scope.layers, key) ?? scope.task).dir, written, scope.resolution.home);
}

/** As `locate`, for a path that starts from the task's folder and must stay in it. */
export function locateInTask(scope: Scope, key: KeyPath, written: string, type: EntryType): string | undefined {
  const { dir } = scope.task;
  const leaves = (how: string): undefined => {
    const fix = `keep it inside ${dir}`;
    report(scope, key, { kind: 'security', message: `"${written}" leaves the task's folder${how}`, fix });
  };
  if (written.startsWith('~/') || !isInside(dir, resolve(dir, written))) return leaves('');
  const path = existing(scope, key, written, resolve(dir, written), type);
  if (path && !isInside(realPath(scope, dir), realPath(scope, path))) return leaves(' by a symbolic link');
  return path;
}

/** As `locateInTask` for a path that the task itself wrote, or that starts with `{{task_dir}}/`. Otherwise as `locate`. */
export function locateSetting(scope: Scope, key: KeyPath, written: string, type: EntryType): string | undefined {
  const inTask = written.replace(/^\{\{task_dir\}\}\//, '');
  const isTasks = inTask !== written || setterOf(scope.layers, key) === scope.task;
  return isTasks ? locateInTask(scope, key, inTask, type) : locate(scope, key, written, type);
}

const readOnce = oncePerPlan(readText);

/** The text of the file that a setting names. A file that the task itself names must be in its folder. */
export function readSetting(scope: Scope, key: KeyPath, written: string): string | undefined {
  const file = locateSetting(scope, key, written, 'file');
  if (!file) return undefined;
  const read = readOnce(scope, file);
  if ('fault' in read) report(scope, key, { message: `"${written}" ${read.fault}`, fix: read.fix });
  else if (read.text.trim() === '')
    report(scope, key, { message: `"${written}" is empty`, fix: 'write the prompt in it' });
  else return read.text;
  return undefined;
}

/** The existing paths that follow `mark` in a text, from `taskDir`. Each is tried whole, and cut at a separator. */
export function pathsAfter(mark: string, text: string, taskDir: string): string[] {
  return text
    .split(mark)
    .slice(1)
    .flatMap((rest) => [rest, rest.replace(/[\s"';|&<>)].*/s, ''), rest.replace(/["'].*/s, '')])
    .filter((rest) => rest === '' || rest.startsWith('/'))
    .map((rest) => resolve(taskDir + rest))
    .filter((path) => statOf(path));
}
