import { resolve } from 'node:path';
import { isInside, userPath } from '../../system/files/paths.js';

/** The project's `command_allowlist`. */
export interface Allowlist {
  entries: string[];
  /** What its relative paths start from. */
  dir: string;
}

/** A bare name allows only the program on PATH: `node` does not allow a file called `node` beside the task. */
export function isAllowed(task: { allowlist?: Allowlist; dir: string }, program: string, workspace: string): boolean {
  const { allowlist } = task;
  if (!allowlist) return true;
  const fill = (word: string): string =>
    word.replaceAll('{{task_dir}}', () => task.dir).replaceAll('{{workspace_path}}', () => workspace);
  if (allowlist.entries.includes(program)) return true;
  if (!fill(program).includes('/')) return false;
  const file = resolve(workspace, fill(program));
  return allowlist.entries.map(fill).some((entry) => {
    const path = userPath(allowlist.dir, entry);
    return entry.endsWith('/') ? isInside(path, file) : entry.includes('/') && path === file;
  });
}
