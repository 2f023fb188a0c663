// Reads a row's clone. Nothing here writes to it.
import { lstatSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { realPath, removeFolder, runGit, statOf } from '@bench/core/system';
import { quote } from 'shlex';
import type { FileContent } from '../../conversion/conversion.js';
import { Unimportable } from '../source-folder.js';
import { applyPatch } from './patches.js';
import type { Row } from './rows.js';
import type { RowFacts } from './setting.js';

function git(clone: string, ...args: string[]): ReturnType<typeof runGit> {
  return runGit(clone, ['-c', 'safe.directory=*', '--literal-pathspecs', ...args], {
    env: { GIT_CEILING_DIRECTORIES: dirname(clone) },
  });
}

async function read(clone: string, ...args: string[]): Promise<Uint8Array> {
  const { exitCode, stdout, error } = await git(clone, ...args);
  if (exitCode !== 0) throw new Unimportable(`${clone} cannot be read: ${error}`);
  return stdout;
}

/** @throws Unimportable when no clone under `repos` has the row's commit */
export async function findClone(repos: string, { repo, base_commit }: Row): Promise<string> {
  const names = [repo.replace('/', '__'), repo, repo.slice(repo.indexOf('/') + 1)];
  const folders = names.flatMap((name) => [name, `${name}.git`]).map((name) => join(repos, name));
  const present = folders.filter((folder) => statOf(folder)?.isDirectory()).map(realPath);
  for (const clone of present) {
    if ((await git(clone, 'cat-file', '-e', `${base_commit}^{commit}`)).exitCode === 0) return clone;
  }
  const [first] = present;
  throw new Unimportable(
    first
      ? `${first} lacks the commit ${base_commit}: git -C ${quote(first)} fetch origin ${base_commit}`
      : `there is no clone of ${repo}: git clone https://github.com/${repo} ${quote(folders[0] ?? '')}`,
  );
}

/**
 * The files of the test patch, as it leaves them. Those that it deletes are absent.
 * @throws Unimportable when either patch does not apply to the base commit
 */
export async function patchedTests(clone: string, { row, paths }: RowFacts): Promise<Map<string, FileContent>> {
  const dir = mkdtempSync(join(tmpdir(), 'bench-patch-'));
  try {
    await extract(clone, row.base_commit, [...paths.patch, ...paths.test_patch], dir);
    await applyPatch(dir, row, 'patch', ['--check']);
    await applyPatch(dir, row, 'test_patch');
    const files = new Map<string, FileContent>();
    for (const path of paths.test_patch) {
      const stats = lstatSync(join(dir, path), { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) throw new Unimportable(`its test_patch makes the symbolic link ${path}`);
      if (stats?.isFile())
        files.set(path, { bytes: readFileSync(join(dir, path)), executable: Boolean(stats.mode & 0o100) });
    }
    return files;
  } finally {
    removeFolder(dir);
  }
}

/** Writes those of the paths that are regular files in the commit. */
async function extract(clone: string, commit: string, paths: string[], dir: string): Promise<void> {
  if (paths.length === 0) return;
  const listing = new TextDecoder().decode(await read(clone, 'ls-tree', '-z', commit, '--', ...paths));
  for (const [, mode, blob = '', path = ''] of listing.matchAll(/(?<=^|\0)100(\d+) blob (\w+)\t([^\0]+)/g)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), await read(clone, 'cat-file', 'blob', blob), {
      mode: mode === '755' ? 0o755 : 0o644,
    });
  }
}
