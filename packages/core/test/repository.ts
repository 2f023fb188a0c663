import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { project } from '../../../test/support/project.js';

export function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Three commits on `main`: the second is tagged `asked`, and the third holds `fix.txt`. */
export function repository(files = {}) {
  const repo = project({ 'a.txt': 'zero\n', 'gone.txt': 'x\n', ...files });
  const commit = (name, text) => {
    writeFileSync(join(repo, name), text);
    git(repo, 'add', '.');
    git(repo, 'commit', '-qm', text);
    return git(repo, 'rev-parse', 'HEAD');
  };
  git(repo, 'init', '-qb', 'main');
  commit('first.txt', 'first');
  const asked = commit('a.txt', 'one\n');
  git(repo, 'tag', '-am', 'tag', 'asked');
  return { repo, asked, later: commit('fix.txt', 'the answer') };
}

/** Commits all that is in a folder, which becomes a repository if it is none. Files named `*.bin` go into LFS. */
export function commitWithLfs(dir) {
  git(dir, 'init', '-qb', 'main');
  git(dir, 'lfs', 'install', '--local');
  git(dir, 'lfs', 'track', '*.bin');
  git(dir, 'add', '.');
  git(dir, 'commit', '-qm', 'files');
  return dir;
}

export const hasLfs = spawnSync('git-lfs', ['version']).status === 0;

/** Adds a repository as a submodule, with those inside it, and commits that. */
export function addSubmodule(repo, source, path) {
  const local = ['-c', 'protocol.file.allow=always'];
  git(repo, ...local, 'submodule', 'add', '--name', `the ${path}`, source, path);
  git(repo, ...local, 'submodule', 'update', '--init', '--recursive');
  git(repo, 'commit', '-qm', `add ${path}`);
}
