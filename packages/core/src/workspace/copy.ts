import {
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { inside, removeFolder } from './folders.js';

type Path = string | Buffer;

/** Copies a file or folder. Links stay links, FIFOs and the like are left out, and names need not be UTF-8. */
export async function copy(source: Path, destination: Path): Promise<void> {
  const stats = lstatSync(source);
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(source, 'buffer'), destination);
  else if (stats.isFile()) {
    // Without `EXCL` Node truncates even a new file, and ext4 writes a truncated file to the disk as it is closed.
    const mode = constants.COPYFILE_FICLONE | (existsSync(destination) ? 0 : constants.COPYFILE_EXCL);
    await copyFile(source, destination, mode);
    utimesSync(destination, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  } else if (stats.isDirectory()) {
    const made = mkdirSync(destination, { recursive: true });
    for (const name of readdirSync(source, 'buffer')) await copy(inside(source, name), inside(destination, name));
    if (made) chmodSync(destination, stats.mode);
  }
}

/** Lays a folder over another. What stands in the way is removed first, so no link of the agent's is followed. */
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
