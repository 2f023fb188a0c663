import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { project } from '../../../test/support/project.js';
import { git } from '../../core/test/repository.js';

/**
 * A clone under `repos`, and a row for its first commit. The next two commits are the row's tests and its fix.
 * In `tests` and `fix`, null deletes a file.
 */
export function history(repo, { base, tests, fix }, fields) {
  const repos = project();
  const clone = join(repos, repo.replace('/', '__'));
  mkdirSync(clone);
  git(clone, 'init', '-qb', 'main');
  const commit = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(clone, path)), { recursive: true });
      if (text === null) rmSync(join(clone, path));
      else writeFileSync(join(clone, path), text);
    }
    git(clone, 'add', '--all');
    git(clone, 'commit', '-qm', 'change');
    return execFileSync('git', ['show', '--format=', '--binary'], { cwd: clone, encoding: 'utf8' });
  };
  commit(base);
  const row = {
    instance_id: `${repo.replace('/', '__')}-1`,
    repo,
    base_commit: git(clone, 'rev-parse', 'HEAD'),
    problem_statement: 'add() subtracts.',
    hints_text: 'Swap the sign.',
    test_patch: commit(tests),
    patch: commit(fix),
    PASS_TO_PASS: [],
    ...fields,
  };
  return { repos, clone, row };
}

export const jsonLines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
