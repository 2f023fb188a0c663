import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FIXED_ROOT, removeFolder } from './folders.js';
import { trace } from './links.js';
import { containsPath, isInside, realPath } from './paths.js';

const FIXED_WORKSPACE = `${FIXED_ROOT}/workspace`;
const MAX_TEXT_BYTES = 32 * 2 ** 20;

/** The real path of a workspace entry; undefined when it is missing, or a link leads out of the workspace. */
export function locate(workspace: string, path: string): string | undefined {
  // A link that the agent made by its absolute path names the workspace as the sandbox shows it.
  const onHost = (target: string): string =>
    containsPath(FIXED_WORKSPACE, target) ? workspace + target.slice(FIXED_WORKSPACE.length) : target;
  const real = trace(resolve(workspace, path), onHost)?.real;
  return real && isInside(workspace, real) ? real : undefined;
}

/** The text of a workspace's file; undefined when it is no file, or a link leads out of the workspace. */
export function readText(workspace: string, path: string): string | undefined {
  const file = locate(workspace, path);
  if (!file) return undefined;
  const stats = statSync(file);
  if (!stats.isFile()) return undefined;
  if (stats.size > MAX_TEXT_BYTES) throw new Error(`${path} is larger than ${MAX_TEXT_BYTES / 2 ** 20} MiB`);
  return new TextDecoder().decode(readFileSync(file));
}

/** Writes a file, replacing any file, link or folder at that path. */
export function writeText(workspace: string, path: string, text: string | Buffer): void {
  const folder = realPath(dirname(join(workspace, path)));
  if (!isInside(workspace, folder)) throw new Error(`${path} leaves the workspace by a symbolic link`);
  const file = join(folder, basename(path));
  mkdirSync(folder, { recursive: true });
  const old = lstatSync(file, { throwIfNoEntry: false });
  removeFolder(file);
  writeFileSync(file, text, { mode: old?.isFile() ? old.mode : undefined });
}

/** Makes each segment of a path a real, writable folder, replacing any file or link in the way. */
export function makeFolder(root: string, path: string): void {
  let folder = root;
  for (const name of path.split('/')) {
    folder = join(folder, name);
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) {
      removeFolder(folder);
      mkdirSync(folder);
    } else if ((stats.mode & 0o700) !== 0o700) chmodSync(folder, stats.mode | 0o700);
  }
}
