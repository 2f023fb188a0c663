import { lstatSync, readdirSync } from 'node:fs';
import type { Access } from './access.js';

/** With the trial's own folders before it, a path of this length still fits macOS's limit of 1024. */
export const MAX_PATH_BYTES = 800;
export const MAX_ENTRIES = 250_000;

/**
 * A path within a folder, with one character for each byte. An agent can make names that are not UTF-8, and those
 * would not survive as ordinary strings.
 */
export type BytePath = string;

export interface Entry {
  /** `unread`: beyond a limit, or closed to bench. It stands for all that lies under it. */
  type: 'file' | 'executable' | 'link' | 'unread';
  size: number;
  modifiedMs: number;
  /** No program can set this time back. */
  changedMs: number;
  inode: number;
}

export type Manifest = ReadonlyMap<BytePath, Entry>;

const UNREAD: Entry = { type: 'unread', size: 0, modifiedMs: 0, changedMs: 0, inode: 0 };

export function pathIn(dir: string, path: BytePath): Buffer {
  return Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(path, 'latin1')]);
}

export function readable(path: BytePath): string {
  return Buffer.from(path, 'latin1').toString();
}

export function asBytePath(path: string): BytePath {
  return Buffer.from(path).toString('latin1');
}

/** Reads no file and follows no link. Git's own folders, FIFOs, sockets and devices are left out. */
export function takeManifest(dir: string, access: Access): Manifest {
  const manifest = new Map<BytePath, Entry>();
  const pending = lstatSync(dir, { throwIfNoEntry: false })?.isDirectory() ? [''] : [];
  for (const folder of pending) {
    const place = pathIn(dir, folder);
    const names = access.open(place) ? readdirSync(place, 'latin1') : undefined;
    if (!names || manifest.size + pending.length + names.length > MAX_ENTRIES) {
      manifest.set(folder.slice(0, -1), UNREAD);
      continue;
    }
    for (const name of names) {
      if (name === '.git') continue;
      const path = folder + name;
      const stats = path.length > MAX_PATH_BYTES ? undefined : lstatSync(pathIn(dir, path));
      if (!stats) manifest.set(path, UNREAD);
      else if (stats.isDirectory()) pending.push(`${path}/`);
      else if (stats.isFile() || stats.isSymbolicLink()) {
        const type = stats.isSymbolicLink() ? 'link' : stats.mode & 0o100 ? 'executable' : 'file';
        manifest.set(path, {
          type,
          size: stats.size,
          modifiedMs: stats.mtimeMs,
          changedMs: stats.ctimeMs,
          inode: stats.ino,
        });
      }
    }
  }
  return manifest;
}

/** The paths that may have changed. */
export function differingPaths(before: Manifest, after: Manifest): BytePath[] {
  const added = [...after.keys()].filter((path) => !before.has(path) && !liesUnread(before, path));
  const others = [...before].flatMap(([path, was]) => {
    const is = after.get(path);
    const untouched = is
      ? looksAlike(was, is) && was.changedMs === is.changedMs && was.inode === is.inode
      : liesUnread(after, path);
    return untouched ? [] : [path];
  });
  return [...added, ...others].sort();
}

export function looksAlike(one: Entry, other: Entry): boolean {
  return one.type === other.type && one.size === other.size && one.modifiedMs === other.modifiedMs;
}

function liesUnread(manifest: Manifest, path: BytePath): boolean {
  const folder = path.slice(0, Math.max(path.lastIndexOf('/'), 0));
  return manifest.get(folder) === UNREAD || (folder !== '' && liesUnread(manifest, folder));
}
