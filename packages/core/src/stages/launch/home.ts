// `prepare` may have left links in HOME. None is followed here, since bench writes from outside the sandbox.
import { cpSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { removeFolder } from '../../system/files/folders.js';
import { makeFolder } from '../../system/files/workspace.js';
import type { Trial } from '../context/trial.js';

const SKILLS = '.bench/skills';

/** Makes room for a new entry, and returns its path. */
function vacate(home: string, path: string): string {
  makeFolder(home, dirname(path));
  removeFolder(join(home, path));
  return join(home, path);
}

/** Copies the task's skills under HOME, so that no agent can change them for the next. Returns their folder. */
export function installSkills(skills: ResolvedTask['skills'], home: string): string | undefined {
  if (skills.length === 0) return undefined;
  for (const { name, dir } of skills)
    cpSync(dir, vacate(home, join(SKILLS, name)), { recursive: true, dereference: true });
  return join(home, SKILLS);
}

export function installLogin(text: string, home: string, path: string): void {
  writeFileSync(vacate(home, path), text, { mode: 0o600 });
}

export function writeLaunchFiles(files: Record<string, string>, { folders: { home }, sandbox }: Trial): void {
  for (const [path, content] of Object.entries(files)) {
    if (path.endsWith('/')) makeFolder(home, path);
    else writeFileSync(vacate(home, path), sandbox.inside(content));
  }
}
