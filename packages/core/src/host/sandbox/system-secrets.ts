import { accessSync, constants, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '../../system/errors.js';
import { namesIn } from '../../system/files/paths.js';

const READABLE_BY_ALL = 0o004;

/**
 * The entries of a folder such as /etc that this user may read and others may not: password hashes, keys and logins.
 * Root owns them, and so reads them in a sandbox without any capability.
 */
export function privateEntriesOf(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = orUndefined(() => lstatSync(path));
    if (!stats || !(stats.isDirectory() || stats.isFile())) return [];
    if (stats.mode & READABLE_BY_ALL) return stats.isDirectory() ? privateEntriesOf(path) : [];
    // Each mount slows the start of every command, so what is empty or out of reach gets none.
    const isEmpty = stats.isDirectory() ? namesIn(path).length === 0 : stats.size === 0;
    return !isEmpty && mayRead(path) ? [path] : [];
  });
}

function mayRead(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
