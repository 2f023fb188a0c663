import { lstatSync, readdirSync, type Stats } from 'node:fs';
import type { Access } from './access.js';

/** With the path of the trial's folder in front, a path of this length still fits macOS's limit of 1024. */
export const MAX_PATH_BYTES = 800;
export const MAX_ENTRIES = 250_000;
/** Multiplies the limit for ignored entries in a folder that is not ignored: a folder is listed whole or not at all. */
const LOOSE_FILES_FACTOR = 4;

/**
 * A path within a folder, with one character for each byte. An agent can make names that are not UTF-8, and those
 * would not survive as ordinary strings.
 */
export type BytePath = string;

export interface Entry {
  /** `unread`: over a limit, or not readable by bench. Such an entry stands for everything under it. */
  type: 'file' | 'executable' | 'link' | 'unread';
  size: number;
  mode: number;
  modifiedMs: number;
  /** The ctime, which no program can set back. */
  changedMs: number;
  inode: number;
}

export type Manifest = ReadonlyMap<BytePath, Entry>;

export interface Tree {
  manifest: Manifest;
  /** The mode of each folder, FIFO, socket and device. */
  others: ReadonlyMap<BytePath, number>;
  /** The folders that hold a `.git`. Each ends in a slash, except the top folder, which is the empty string. */
  repositories: readonly BytePath[];
}

export interface TreeInProgress extends Tree {
  manifest: Map<BytePath, Entry>;
  others: Map<BytePath, number>;
  repositories: BytePath[];
}

/** Adds what a folder holds to the tree and returns true, if it knows that without reading the folder. */
export type KnownFolders = (path: BytePath, tree: TreeInProgress) => boolean;

interface ListOptions {
  /** Ignored entries count toward a separate limit, so that they cannot crowd out the others. */
  isIgnored?: IsIgnored;
  known?: KnownFolders;
  limit?: number;
}

type IsIgnored = (path: BytePath, isFolder: boolean) => boolean;

const UNREAD: Entry = { type: 'unread', size: 0, mode: 0, modifiedMs: 0, changedMs: 0, inode: 0 };

export function pathIn(dir: string, path: BytePath): Buffer {
  return Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(path, 'latin1')]);
}

export function readable(path: BytePath): string {
  return !/[\x80-\xff]/.test(path) ? path : Buffer.from(path, 'latin1').toString();
}

export function asBytePath(path: string): BytePath {
  return Buffer.from(path).toString('latin1');
}

/** Lists a folder without reading files or following links. Leaves out `.git`, FIFOs, sockets and devices. */
export function takeManifest(dir: string, access: Access): Manifest {
  return listTree(dir, access).manifest;
}

/** The manifest, and what it leaves out. */
export function listTree(dir: string, access: Access, options: ListOptions = {}): Tree {
  const { isIgnored, known, limit = MAX_ENTRIES } = options;
  const tree: TreeInProgress = { manifest: new Map(), others: new Map(), repositories: [] };
  const { manifest, others, repositories } = tree;
  const counts = { work: 0, ignored: 0 };
  const pending = lstatSync(dir, { throwIfNoEntry: false })?.isDirectory() ? [{ folder: '', ignored: false }] : [];
  for (const { folder, ignored } of pending) {
    const place = pathIn(dir, folder);
    const found = access.open(place) ? readdirSync(place, { encoding: 'buffer', withFileTypes: true }) : undefined;
    const entries = (found ?? []).map((entry) => {
      const name = entry.name.toString('latin1');
      return { name, ignored: ignored || Boolean(isIgnored?.(folder + name, entry.isDirectory())) };
    });
    const work = entries.filter((entry) => !entry.ignored).length;
    const ignoredRoom = (ignored ? limit : limit * LOOSE_FILES_FACTOR) - counts.ignored;
    if (!found || work > limit - counts.work || entries.length - work > Math.max(ignoredRoom, 0)) {
      manifest.set(folder.slice(0, -1), UNREAD);
      continue;
    }
    counts.work += work;
    counts.ignored += entries.length - work;
    for (const entry of entries) {
      if (entry.name === '.git') {
        repositories.push(folder);
        continue;
      }
      const path = folder + entry.name;
      const stats = path.length > MAX_PATH_BYTES ? undefined : lstatSync(pathIn(dir, path));
      if (!stats) manifest.set(path, UNREAD);
      else if (stats.isFile() || stats.isSymbolicLink()) manifest.set(path, entryOf(stats));
      else others.set(path, stats.mode);
      if (stats?.isDirectory() && !known?.(path, tree)) pending.push({ folder: `${path}/`, ignored: entry.ignored });
    }
  }
  return tree;
}

export function entryOf(stats: Stats): Entry {
  return {
    type: stats.isSymbolicLink() ? 'link' : stats.mode & 0o100 ? 'executable' : 'file',
    size: stats.size,
    mode: stats.mode,
    modifiedMs: stats.mtimeMs,
    changedMs: stats.ctimeMs,
    inode: stats.ino,
  };
}

export function isWhole({ manifest }: Tree): boolean {
  return ![...manifest.values()].includes(UNREAD);
}

/** The folder that holds a path; empty at the top. */
export function parentOf(path: BytePath): BytePath {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** Every folder above the paths, except the top folder. */
export function foldersOf(paths: Iterable<BytePath>): Set<BytePath> {
  const folders = new Set<BytePath>();
  for (const path of paths)
    for (let folder = parentOf(path); folder && !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  return folders;
}

/** The paths that may have changed. */
export function differingPaths(before: Manifest, after: Manifest): BytePath[] {
  const added = [...after.keys()].filter((path) => !before.has(path) && !isUnderUnread(before, path));
  const others = [...before].flatMap(([path, was]) => {
    const is = after.get(path);
    const untouched = is ? isUntouched(was, is) : isUnderUnread(after, path);
    return untouched ? [] : [path];
  });
  return [...added, ...others].sort();
}

export function isUntouched(was: Entry, is: Entry): boolean {
  return looksAlike(was, is) && was.changedMs === is.changedMs && was.inode === is.inode;
}

export function looksAlike(one: Entry, other: Entry): boolean {
  return one.type === other.type && one.size === other.size && one.modifiedMs === other.modifiedMs;
}

function isUnderUnread(manifest: Manifest, path: BytePath): boolean {
  const folder = parentOf(path);
  return manifest.get(folder) === UNREAD || (folder !== '' && isUnderUnread(manifest, folder));
}
