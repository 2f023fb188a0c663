import { spawnSync } from 'node:child_process';
import { dirname, join, relative } from 'node:path';
import { isInside } from '../../system/files/paths.js';
import { GIT_ENVIRONMENT } from '../../system/git/repository.js';
import { locate, realPath } from '../scope/files.js';
import { oncePerPlan, report, type Scope } from '../scope/scope.js';
import { findContents, type GitContents, type GitSource, MissingContents } from './git-contents.js';

const REPO = ['workspace', 'git', 'repo'];
const REF = ['workspace', 'git', 'ref'];

export interface ResolvedGit extends GitSource, GitContents {
  repo: string;
  /** What the ref named when the plan was made. */
  commit: string;
  worktree: boolean;
}

/** Runs each git query once per plan, so that all of its tasks see a ref at the same commit. */
const ask = oncePerPlan((repo: string, ...args: string[]): { answer?: string; fault?: string } => {
  const { status, stdout, stderr, error } = spawnSync(
    'git',
    ['-c', 'safe.directory=*', '--literal-pathspecs', ...args],
    {
      cwd: repo,
      env: { PATH: process.env.PATH, ...GIT_ENVIRONMENT, GIT_CEILING_DIRECTORIES: dirname(repo) },
      encoding: 'utf8',
    },
  );
  if (error) return { fault: `git could not run: ${error.message}` };
  return status === 0 ? { answer: stdout.replace(/\n$/, '') } : { fault: stderr.trim() };
});

const contentsOf = oncePerPlan((repo: string, gitDir: string, commit: string): GitContents | MissingContents => {
  try {
    return findContents(repo, gitDir, commit);
  } catch (error) {
    if (error instanceof MissingContents) return error;
    throw error;
  }
});

export function resolveGit(
  scope: Scope,
  { repo: written, ref = 'HEAD', worktree = false }: { repo?: string; ref?: string; worktree?: boolean },
  hidden: readonly string[],
): ResolvedGit | undefined {
  if (written === undefined) return undefined;
  if (/^([a-z+]+:\/\/|[\w.-]+@[\w.-]+:)/.test(written)) {
    report(scope, REPO, { message: 'is an address, and bench fetches nothing', fix: 'clone it, and name the folder' });
    return undefined;
  }
  const folder = locate(scope, REPO, written, 'folder');
  if (!folder) return undefined;
  const repo = realPath(scope, folder);
  const { answer: gitDir, fault } = ask(scope, repo, 'rev-parse', '--path-format=absolute', '--git-common-dir');
  if (!gitDir) {
    report(scope, REPO, {
      message: `"${written}" is not the top folder of a git repository (${fault})`,
      fix: 'name the folder that holds .git, or use workspace.template',
    });
    return undefined;
  }
  // In two steps, since a suffix would become part of a ref such as `:/text`.
  const verify = (name: string): string | undefined =>
    ask(scope, repo, 'rev-parse', '--verify', '--quiet', '--end-of-options', name).answer;
  const object = verify(ref);
  const commit = object && verify(`${object}^{commit}`);
  if (!commit || !/^[0-9a-f]+$/.test(commit)) {
    report(scope, REF, {
      message: `"${ref}" names no commit of ${repo}`,
      fix: 'name a branch, tag or commit that it has',
    });
    return undefined;
  }
  const contents = contentsOf(scope, repo, gitDir, commit);
  if (contents instanceof MissingContents) {
    report(scope, REPO, { message: contents.message, fix: contents.fix });
    return undefined;
  }
  const resolved = { repo, gitDir, commit, worktree, ...contents };
  checkAnswersAbsent(scope, resolved, hidden);
  return resolved;
}

export function commitHolds(scope: Scope, { repo, commit }: ResolvedGit, path: string): boolean {
  return Boolean(ask(scope, repo, 'ls-tree', '--name-only', commit, '--', path).answer);
}

function checkAnswersAbsent(scope: Scope, git: ResolvedGit, hidden: readonly string[]): void {
  const answers = [...(scope.task.file ? [scope.task.file] : []), ...hidden].map((path) => realPath(scope, path));
  const exposed = [{ ...git, path: '' }, ...(git.submodules ?? [])].flatMap(({ path: folder, gitDir, commit }) => {
    const top = join(git.repo, folder);
    const paths = answers.filter((path) => isInside(top, path)).map((path) => relative(top, path) || '.');
    const list = [`--git-dir=${gitDir}`, '--work-tree=.', 'ls-tree', '-z', '--name-only', commit, '--', ...paths];
    const names = paths.length > 0 ? (ask(scope, git.repo, ...list).answer?.split('\0') ?? []) : [];
    return names.filter(Boolean).map((name) => join(folder, name));
  });
  if (exposed.length === 0) return;
  report(scope, REF, {
    message: `would hand the agent the answers: the commit holds ${exposed.join(', ')}`,
    fix: 'name a commit from before the task was added, or keep the task outside the repository',
  });
}
