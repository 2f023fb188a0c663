import { createHash, type Hash } from 'node:crypto';
import { createReadStream, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { systemCode } from '../errors.js';
import { type BytePath, pathIn, takeManifest } from './manifest.js';

const STREAMED_BYTES = 2 ** 20;

/** Hashes a file, or a folder's names, contents, links and executable bits. Location and times do not count. */
export async function digestContent(path: string, includes: (name: BytePath) => boolean = () => true): Promise<string> {
  const hash = createHash('sha256');
  try {
    if (!statSync(path).isDirectory()) await addEntry(hash, realpathSync(path, 'buffer'));
    else {
      const dir = realpathSync(path);
      // These are the user's own folders, so bench does not chmod them to get access.
      const manifest = takeManifest(dir, { open: () => true });
      for (const name of [...manifest.keys()].filter(includes).sort()) {
        await addEntry(hash.update(`${name}\0`), pathIn(dir, name));
      }
    }
  } catch (error) {
    // The error is reported later, by the trial that needs the file.
    hash.update(`unreadable ${systemCode(error)}`);
  }
  return hash.digest('hex');
}

/** Hashes one file or link in the same way. */
export async function digestEntry(file: Buffer): Promise<string> {
  const hash = createHash('sha256');
  await addEntry(hash, file);
  return hash.digest('hex');
}

async function addEntry(hash: Hash, file: Buffer): Promise<void> {
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) hash.update(`link ${readlinkSync(file, 'latin1')}\0`);
  if (!stats.isFile()) return;
  hash.update(`file ${stats.mode & 0o100} ${stats.size}\0`);
  // Opening a stream takes ten times as long as reading a small file.
  if (stats.size < STREAMED_BYTES) hash.update(readFileSync(file));
  else for await (const chunk of createReadStream(file)) hash.update(chunk);
}
