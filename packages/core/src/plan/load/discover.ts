import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf, type Problem } from '../../system/errors.js';
import { statOf, suggestPath, userPath } from '../../system/files/paths.js';
import { readTask, type TaskDocument } from './task.js';

/** A task file, or a folder to search. */
export interface SearchRoot {
  /** As it was written. */
  path: string;
  dir: string;
  place?: Pick<Problem, 'file' | 'line' | 'key' | 'layer'>;
}

export interface FoundTask {
  file: string;
  document?: TaskDocument;
  /** Kept per task, since they do not stop a run that leaves this task out. */
  problems: Problem[];
}

interface Search {
  /** Folders that hold no tasks. */
  skip: readonly string[];
  /** A task's template and hidden folders. A file in them that is named like a task is not a task. */
  materialOf(task: TaskDocument): string[];
}

const TASK_FILE = /^(.+\.)?task\.ya?ml$/;

/** Each task file once, in the order of the roots and then of names. */
export function discoverTasks(roots: readonly SearchRoot[], search: Search, problems: Problem[]): FoundTask[] {
  const found = new Map<string, FoundTask>();
  const skipped = new Set(search.skip);

  function add(file: string, real: string): void {
    if (found.has(real)) return;
    const own: Problem[] = [];
    const document = readTask(file, own);
    found.set(real, { file, document, problems: own });
    if (document) for (const path of search.materialOf(document)) skipped.add(resolve(document.dir, path));
  }

  /** Returns how many task files it found. */
  function walk(dir: string, real: string, visited: Set<string>): number {
    if (visited.has(real)) return 0;
    visited.add(real);
    const folders: [string, string][] = [];
    let count = 0;
    for (const entry of entriesOf(dir, problems)) {
      const path = join(dir, entry.name);
      const target = entry.isSymbolicLink() ? statOf(path) : entry;
      const realPath = entry.isSymbolicLink() && target ? realpathSync.native(path) : join(real, entry.name);
      if (target?.isDirectory()) folders.push([path, realPath]);
      else if (TASK_FILE.test(entry.name.toLowerCase())) {
        count += 1;
        if (TASK_FILE.test(entry.name)) add(path, realPath);
        else problems.push(wrongCase(path, entry.name));
      }
    }
    for (const [path, realPath] of folders) if (!skipped.has(path)) count += walk(path, realPath, visited);
    return count;
  }

  for (const { path: written, dir, place } of roots) {
    const path = userPath(dir, written);
    const stats = statOf(path);
    if (!stats) {
      problems.push({
        kind: 'invalid',
        ...place,
        message: `"${written}" does not exist`,
        fix: suggestPath(written, path),
      });
    } else if (!stats.isDirectory()) add(path, realpathSync.native(path));
    else if (walk(path, realpathSync.native(path), new Set()) === 0) {
      const fix = 'name each task file task.yaml or NAME.task.yaml, or start a project with `bench init`';
      problems.push({ kind: 'invalid', ...place, message: `no task found under ${path}`, fix });
    }
  }
  return [...found.values()];
}

function entriesOf(dir: string, problems: Problem[]): Dirent[] {
  try {
    return readdirSync(dir, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .sort((one, other) => (one.name < other.name ? -1 : 1));
  } catch (error) {
    problems.push({ kind: 'invalid', file: dir, message: `cannot be searched for tasks: ${messageOf(error)}` });
    return [];
  }
}

function wrongCase(file: string, name: string): Problem {
  const fix = `rename it to ${name.replace(/task\.ya?ml$/i, (ending) => ending.toLowerCase())}`;
  return { kind: 'invalid', file, message: 'is named like a task file, but in the wrong letter case', fix };
}
