import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TrialResult } from '../records/result.js';

export type RepositoryState = TrialResult['provenance']['repository'];

/** The root of the git checkout that holds a folder. */
export function enclosingRepository(dir: string): string | undefined {
  if (existsSync(join(dir, '.git'))) return dir;
  return dirname(dir) === dir ? undefined : enclosingRepository(dirname(dir));
}

/** Null before the first commit. */
export async function repositoryState(root: string): Promise<RepositoryState> {
  const { execa } = await import('execa');
  const { stdout } = await execa(
    'git',
    ['--no-optional-locks', '-c', 'core.fsmonitor=false', 'status', '--porcelain=v2', '--branch'],
    {
      cwd: root,
      reject: false,
    },
  );
  const commit = /^# branch\.oid ([0-9a-f]+)$/m.exec(stdout)?.[1];
  return commit ? { commit, dirty: /^[^#]/m.test(stdout) } : null;
}
