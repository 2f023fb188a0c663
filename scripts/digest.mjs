// Prints one hash of the given files and folders, less build output, so that setup can skip unchanged work.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SKIPPED = new Set(['node_modules', 'dist', 'test']);
const hash = createHash('sha256');

function add(path) {
  if (!statSync(path).isDirectory()) {
    hash.update(path).update(readFileSync(path));
    return;
  }
  for (const name of readdirSync(path).sort()) if (!SKIPPED.has(name)) add(join(path, name));
}

for (const path of process.argv.slice(2)) add(path);
console.log(hash.digest('hex'));
