import { constants, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../load/paths.js';
import { removeFolder } from './folders.js';

const MAX_TEXT_BYTES = 32 * 2 ** 20;

/** A path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** Copies a file or folder, with the links inside it kept as links. */
export async function copy(source: string, destination: string): Promise<void> {
  await cp(source, destination, {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
  });
}

/** The real path of a workspace entry; undefined when it is missing, or a link leads out of the workspace. */
export function locate(workspace: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(resolve(workspace, path));
    return isInside(workspace, real) ? real : undefined;
  } catch {
    return undefined;
  }
}

export function readText(workspace: string, path: string): string | undefined {
  const file = locate(workspace, path);
  if (!file) return undefined;
  const stats = statSync(file);
  if (!stats.isFile()) return undefined;
  if (stats.size > MAX_TEXT_BYTES) throw new Error(`${path} is larger than ${MAX_TEXT_BYTES / 2 ** 20} MiB`);
  return new TextDecoder().decode(readFileSync(file));
}

/** Lays a folder over another. What stands in the way is removed first, so no link of the agent's is followed. */
export async function overlay(source: string, destination: string): Promise<void> {
  if (!lstatSync(destination, { throwIfNoEntry: false })?.isDirectory()) {
    removeFolder(destination);
    mkdirSync(destination);
  }
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const [from, to] = [join(source, entry.name), join(destination, entry.name)];
    if (entry.isDirectory()) await overlay(from, to);
    else {
      removeFolder(to);
      await copy(from, to);
    }
  }
}
