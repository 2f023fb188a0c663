import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { Trial } from '../context/trial.js';

/** Copies the task's skills under HOME, so that no agent can change them for the next. Returns their folder. */
export function installSkills(skills: ResolvedTask['skills'], home: string): string | undefined {
  if (skills.length === 0) return undefined;
  const skillsDir = join(home, '.bench', 'skills');
  for (const { name, dir } of skills) cpSync(dir, join(skillsDir, name), { recursive: true, dereference: true });
  return skillsDir;
}

export function installLogin(text: string, destination: string): void {
  mkdirSync(dirname(destination), { recursive: true });
  writeFileSync(destination, text, { mode: 0o600 });
}

export function writeLaunchFiles(files: Record<string, string>, { folders: { home }, sandbox }: Trial): void {
  for (const [path, content] of Object.entries(files)) {
    const isFolder = path.endsWith('/');
    mkdirSync(join(home, isFolder ? path : dirname(path)), { recursive: true });
    if (!isFolder) writeFileSync(join(home, path), sandbox.inside(content));
  }
}
