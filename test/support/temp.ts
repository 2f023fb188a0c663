import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { temporaryDirFor, unprivilegedUser } from '../../packages/core/src/system/processes/user.js';
import { saveCoverage } from './cli.js';

// Each test file gets a temporary folder. Under root, some harnesses run as another user, who must be able to reach it.
const user = unprivilegedUser();
const dir = mkdtempSync(join(user ? temporaryDirFor(user) : tmpdir(), 'bench-'));
chmodSync(dir, 0o755);
const before = { ...process.env };
// What bench caches between runs stays out of the user's own cache.
Object.assign(process.env, { TMPDIR: dir, XDG_CACHE_HOME: join(dir, 'cache') });

// One process runs many files, so each leaves the environment as it found it.
afterAll(async () => {
  await saveCoverage();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, before);
  rmSync(dir, { recursive: true, force: true });
});
