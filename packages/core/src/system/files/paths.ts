import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { closest } from '../text/suggest.js';

/** An absolute path for one that a user wrote, in which a leading `~/` is their home. */
export function userPath(dir: string, path: string, home = homedir()): string {
  return path.startsWith('~/') ? resolve(home, path.slice(2)) : resolve(dir, path);
}

/** A folder counts as inside itself. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The sorted names in a folder. Empty when the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** What to write instead of a path that does not exist. */
export function suggestPath(written: string, absolute: string): string {
  const meant = closest(basename(absolute), namesIn(dirname(absolute)));
  if (meant && meant !== basename(absolute)) return `did you mean "${join(dirname(written), meant)}"?`;
  return `create ${absolute}, or correct the path`;
}
