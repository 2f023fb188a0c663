import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { TrialResult } from '../spec/stored/result.js';
import { containsPath, pathAndParents } from '../system/files/paths.js';

export type RepositoryState = TrialResult['provenance']['repository'];

/** The root of the git checkout that holds a folder. */
export function enclosingRepository(dir: string): string | undefined {
  return pathAndParents(dir).find((folder) => existsSync(join(folder, '.git')));
}

/** Null before the first commit. What bench itself writes, in `ownFolders`, does not make a checkout dirty. */
export async function repositoryState(root: string, ownFolders: readonly string[]): Promise<RepositoryState> {
  const leftOut = ownFolders
    .filter((folder) => folder !== root && containsPath(root, folder))
    .map((folder) => `:(exclude,literal)${relative(root, folder)}`);
  const { execa } = await import('execa');
  const { stdout } = await execa(
    'git',
    [
      '--no-optional-locks',
      '-c',
      'core.fsmonitor=false',
      'status',
      '--porcelain=v2',
      '--branch',
      '--',
      '.',
      ...leftOut,
    ],
    {
      cwd: root,
      reject: false,
    },
  );
  const commit = /^# branch\.oid ([0-9a-f]+)$/m.exec(stdout)?.[1];
  return commit ? { commit, dirty: /^[^#]/m.test(stdout) } : null;
}
