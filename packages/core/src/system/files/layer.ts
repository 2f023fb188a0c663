import { accessSync, constants, lstatSync, readdirSync } from 'node:fs';
import { orUndefined } from '../errors.js';
import { type BytePath, type Entry, entryOf, MAX_PATH_BYTES, pathIn, type TreeInProgress } from './manifest.js';

/** A smaller folder is copied about as quickly as it is mounted. */
const MIN_ENTRIES = 1000;

interface Folder {
  entries: [BytePath, Entry][];
  folders: [BytePath, mode: number][];
  isRepository: boolean;
}

/** A large folder that trials share as the read-only part of an overlay. It is listed once for all of them. */
export interface Layer {
  dir: string;
  /** By path, which ends in a slash except for the top folder's. */
  folders: ReadonlyMap<BytePath, Folder>;
}

/** Undefined for a folder that is small, or of which an overlay would show something else than a copy does. */
export function layerAt(dir: string): Layer | undefined {
  const top = lstatSync(dir);
  if (!(top.mode & constants.S_IWUSR)) return undefined;
  const folders = new Map<BytePath, Folder>();
  const pending = [''];
  let count = 0;
  for (const folder of pending) {
    const names = orUndefined(() => {
      accessSync(pathIn(dir, folder), constants.X_OK);
      return readdirSync(pathIn(dir, folder), 'latin1');
    });
    if (!names) return undefined;
    const listed: Folder = { entries: [], folders: [], isRepository: names.includes('.git') };
    for (const name of names) {
      const path = folder + name;
      if (path.length > MAX_PATH_BYTES) return undefined;
      const stats = lstatSync(pathIn(dir, path));
      // A copy belongs to bench's user, has what is mounted inside, and lacks FIFOs and a worktree's `.git` file.
      if (stats.uid !== process.geteuid?.() || (stats.isDirectory() && stats.dev !== top.dev)) return undefined;
      if (!stats.isDirectory()) {
        if (path === '.git' || !(stats.isFile() || stats.isSymbolicLink())) return undefined;
        if (name !== '.git') listed.entries.push([path, entryOf(stats)]);
      } else if (name !== '.git') {
        listed.folders.push([path, stats.mode]);
        pending.push(`${path}/`);
      }
    }
    folders.set(folder, listed);
    count += names.length;
  }
  return count < MIN_ENTRIES ? undefined : { dir, folders };
}

/** Adds all that the layer has below one of its folders to a listing. */
export function addFolder(layer: Layer, folder: BytePath, tree: TreeInProgress): void {
  const { entries = [], folders = [], isRepository } = layer.folders.get(folder) ?? {};
  if (isRepository) tree.repositories.push(folder);
  for (const [path, entry] of entries) tree.manifest.set(path, entry);
  for (const [path, mode] of folders) {
    tree.others.set(path, mode);
    addFolder(layer, `${path}/`, tree);
  }
}
