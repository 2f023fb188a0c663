import { createHash, type Hash } from 'node:crypto';
import { createReadStream, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { systemCode } from '../errors.js';
import { pathIn, takeManifest } from './manifest.js';

/** Of a file, or of a folder's names, bytes, links and executable bits. Its place and its times do not count. */
export async function digestContent(path: string): Promise<string> {
  const hash = createHash('sha256');
  try {
    if (!statSync(path).isDirectory()) await addEntry(hash, realpathSync(path, 'buffer'));
    else {
      const dir = realpathSync(path);
      // The user's own folders are never opened by force.
      const manifest = takeManifest(dir, { open: () => true });
      for (const name of [...manifest.keys()].sort()) {
        await addEntry(hash.update(`${name}\0`), pathIn(dir, name));
      }
    }
  } catch (error) {
    // The trial that needs the file reports it.
    hash.update(`unreadable ${systemCode(error)}`);
  }
  return hash.digest('hex');
}

async function addEntry(hash: Hash, file: Buffer): Promise<void> {
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) hash.update(`link ${readlinkSync(file, 'latin1')}\0`);
  if (!stats.isFile()) return;
  hash.update(`file ${stats.mode & 0o100} ${stats.size}\0`);
  for await (const chunk of createReadStream(file)) hash.update(chunk);
}
