// Reads a row's clone. Nothing here writes to it.
import { lstatSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { messageOf, removeFolder, runGit, statOf } from '@bench/core/system';
import { quote } from 'shlex';
import type { FileContent } from '../../conversion/conversion.js';
import { Repository } from '../../mine/git/repository.js';
import { Unimportable } from '../source-folder.js';
import { applyPatch } from './patches.js';
import type { Row } from './rows.js';
import type { RowFacts } from './setting.js';

/** @throws Unimportable when no clone under `repos` has the row's commit */
export async function findClone(repos: string, { repo, base_commit }: Row): Promise<Repository> {
  const usual = repo.replace('/', '__');
  const names = [usual, repo, repo.slice(repo.indexOf('/') + 1)].flatMap((name) => [name, `${name}.git`]);
  const faults: string[] = [];
  for (const folder of names.map((name) => join(repos, name)).filter(statOf)) {
    const clone = await Repository.open(folder).catch((error: unknown) => void faults.push(messageOf(error)));
    if (clone && (await clone.commitOf(base_commit))) return clone;
    faults.push(`${folder} lacks the commit: git -C ${quote(folder)} fetch origin ${base_commit}`);
  }
  throw new Unimportable(
    faults[0] ?? `there is no clone of ${repo}: git clone https://github.com/${repo} ${quote(join(repos, usual))}`,
  );
}

/**
 * The files of the test patch, as it leaves them. Those that it deletes are absent.
 * @throws Unimportable when either patch does not apply to the base commit
 */
export async function patchedTests(clone: Repository, { row, paths }: RowFacts): Promise<Map<string, FileContent>> {
  const dir = mkdtempSync(join(tmpdir(), 'bench-patch-'));
  try {
    await extract(clone, row.base_commit, [...paths.patch, ...paths.test_patch], dir);
    await applyPatch(dir, row, 'patch', ['--check']);
    await applyPatch(dir, row, 'test_patch');
    const files = new Map<string, FileContent>();
    for (const path of paths.test_patch) {
      const stats = lstatSync(join(dir, path), { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) throw new Unimportable(`its test_patch makes the symbolic link ${path}`);
      if (stats?.isFile()) {
        files.set(path, { bytes: readFileSync(join(dir, path)), executable: Boolean(stats.mode & 0o100) });
      }
    }
    return files;
  } finally {
    removeFolder(dir);
  }
}

/** Writes those of the paths that are regular files in the commit, byte for byte, as the patches expect them. */
async function extract(clone: Repository, commit: string, paths: string[], dir: string): Promise<void> {
  if (paths.length === 0) return;
  const listing = await clone.ask('ls-tree', '-z', commit, '--', ...paths);
  for (const [, mode, blob = '', path = ''] of listing.matchAll(/(?<=^|\0)100(\d+) blob (\w+)\t([^\0]+)/g)) {
    const { exitCode, stdout, error } = await runGit(dir, [`--git-dir=${clone.gitDir}`, 'cat-file', 'blob', blob]);
    if (exitCode !== 0) throw new Unimportable(`${clone.dir} lacks the contents of ${path}: ${error}`);
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), stdout, { mode: mode === '755' ? 0o755 : 0o644 });
  }
}
