import {
  chmodSync,
  constants,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  type Stats,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { systemCode } from '../errors.js';
import { inside, removeFolder } from './folders.js';

type Path = string | Buffer;

/** The size of Node's default thread pool. */
const CONCURRENT_COPIES = 4;

interface CopyEntry {
  source: Path;
  destination: Path;
  stats: Stats;
}

/**
 * Copies a file or folder. Links stay links, FIFOs and the like are left out, and names need not be UTF-8.
 * @param addedMode permission bits that every copied file and folder gets beside its own
 */
export async function copy(source: Path, destination: Path, addedMode = 0): Promise<void> {
  const createdFolders: CopyEntry[] = [];
  const files = createTree(source, destination, createdFolders);
  // A loop that fails closes the shared generator. The others finish their current file before the error is thrown.
  const loops = Array.from({ length: CONCURRENT_COPIES }, async () => {
    for (const file of files) await copyOne(file, addedMode);
  });
  for (const loop of await Promise.allSettled(loops)) if (loop.status === 'rejected') throw loop.reason;
  for (const folder of createdFolders) chmodSync(folder.destination, folder.stats.mode | addedMode);
}

/** Creates the folders and links, and yields the files to copy. `createdFolders` lists children before parents. */
function* createTree(source: Path, destination: Path, createdFolders: CopyEntry[]): Generator<CopyEntry> {
  const stats = lstatSync(source);
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(source, 'buffer'), destination);
  else if (stats.isFile()) yield { source, destination, stats };
  else if (stats.isDirectory()) {
    const isNew = mkdirSync(destination, { recursive: true });
    for (const name of readdirSync(source, 'buffer'))
      yield* createTree(inside(source, name), inside(destination, name), createdFolders);
    if (isNew) createdFolders.push({ source, destination, stats });
  }
}

async function copyOne({ source, destination, stats }: CopyEntry, addedMode: number): Promise<void> {
  try {
    // Without `EXCL` Node truncates even a new file, and ext4 writes a truncated file to the disk as it is closed.
    await copyFile(source, destination, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error;
    await copyFile(source, destination, constants.COPYFILE_FICLONE);
  }
  if (addedMode) chmodSync(destination, stats.mode | addedMode);
  utimesSync(destination, stats.atimeMs / 1000, stats.mtimeMs / 1000);
}

/** Copies a folder over another. Conflicting entries are removed first, so no link of the agent's is followed. */
export async function overlay(source: Path, destination: Path): Promise<void> {
  const stats = lstatSync(destination, { throwIfNoEntry: false });
  if (stats?.isDirectory()) chmodSync(destination, stats.mode | 0o700);
  else {
    removeFolder(destination);
    mkdirSync(destination);
  }
  for (const name of readdirSync(source, 'buffer')) {
    const [from, to] = [inside(source, name), inside(destination, name)];
    if (lstatSync(from).isDirectory()) await overlay(from, to);
    else {
      removeFolder(to);
      await copy(from, to);
    }
  }
}

/** Renames an entry, also out of an overlay or into one. */
export async function move(source: string, destination: string): Promise<void> {
  try {
    renameSync(source, destination);
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error;
    await copy(source, destination);
    removeFolder(source);
  }
}
