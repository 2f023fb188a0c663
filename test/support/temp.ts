import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { temporaryDirFor, unprivilegedUser } from '../../packages/core/src/system/processes/user.js';

// What bench caches between runs stays out of the user's own cache.
const cache = mkdtempSync(join(tmpdir(), 'bench-cache-'));
process.env.XDG_CACHE_HOME = cache;
afterAll(() => rmSync(cache, { recursive: true, force: true }));

// Under root, some harnesses run as another user, who must reach the folders that tests make. The folder also takes
// what bench would remove on exit, since vitest kills its workers.
const user = unprivilegedUser();
if (user) {
  const dir = mkdtempSync(join(temporaryDirFor(user), 'bench-'));
  chmodSync(dir, 0o755);
  process.env.TMPDIR = dir;
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
}
