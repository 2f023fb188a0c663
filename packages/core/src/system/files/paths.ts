import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { orUndefined } from '../errors.js';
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
  return orUndefined(() => readdirSync(folder).sort()) ?? [];
}

/** What to write instead of a path that does not exist. */
export function suggestPath(written: string, absolute: string): string {
  const meant = closest(basename(absolute), namesIn(dirname(absolute)));
  if (meant && meant !== basename(absolute)) return `did you mean "${join(dirname(written), meant)}"?`;
  return `create ${absolute}, or correct the path`;
}

/** A stat that never throws. Undefined for a missing entry, a loop of links, a file used as a folder and the like. */
export function statOf(path: string): Stats | undefined {
  return orUndefined(() => statSync(path, { throwIfNoEntry: false }));
}

/** A path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** A faster `isInside` for normalized absolute paths. Building a sandbox's mounts calls it very often. */
export function containsPath(folder: string, path: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/');
}

/** The path itself, then each folder above it. */
export function pathAndParents(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...pathAndParents(dirname(path))];
}
