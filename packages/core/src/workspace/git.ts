import { appendFileSync, copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ResolvedGit } from '../resolve/git.js';
import type { Trial } from '../trial/trial.js';
import type { BytePath } from './manifest.js';

/** With this and no HOME, git reads no settings of the user or the system, and reaches for no other repository. */
export const GIT_ENVIRONMENT = {
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_ATTR_NOSYSTEM: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_ALLOW_PROTOCOL: 'none',
};

/** Without an identity, the agent's first commit would fail. */
const SETTINGS = '[user]\n\tname = agent\n\temail = agent@bench.invalid\n[gc]\n\tauto = 0\n';

const ALTERNATES = 'objects/info/alternates';

/** Fills the workspace from a repository of the trial's own. The user's is only ever read. */
export function checkOut(source: ResolvedGit, trial: Trial): Promise<void> {
  return source.worktree ? addWorktree(source, trial) : copyCommit(source, trial);
}

async function copyCommit(source: ResolvedGit, { folders: { workspace }, signal }: Trial): Promise<void> {
  const gitDir = join(workspace, '.git');
  await borrowObjects(source, workspace, 'checkout');
  writeFileSync(join(gitDir, 'shallow'), `${source.commit}\n`);
  const pack = ['pack-objects', '--quiet', '--revs', '--window=0', join(gitDir, 'objects/pack/pack')];
  await git(workspace, pack, { input: `${source.commit}\n`, signal });
  rmSync(join(gitDir, ALTERNATES));
  await git(workspace, ['reset', '--quiet', '--hard', source.commit], { signal });
}

/**
 * A worktree of the user's own repository would need its objects and refs writable, and would run its hooks. This one
 * belongs to a mirror in HOME, which every sandbox and user of the trial may write, and which goes with the trial.
 */
async function addWorktree(source: ResolvedGit, { folders, identity, signal }: Trial): Promise<void> {
  const mirror = join(folders.home, '.repository.git');
  await borrowObjects(source, mirror, 'bare');
  await copyRefs(source, mirror, signal);
  const branch = `bench-${identity.id}`;
  await git(mirror, ['worktree', 'add', '--quiet', '-b', branch, folders.workspace, source.commit], { signal });
}

async function copyRefs(source: ResolvedGit, mirror: string, signal?: AbortSignal): Promise<void> {
  const list = ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags', 'refs/remotes'];
  writeFileSync(join(mirror, 'packed-refs'), await git(mirror, [`--git-dir=${source.gitDir}`, ...list], { signal }));
  if (existsSync(join(source.gitDir, 'shallow'))) copyFileSync(join(source.gitDir, 'shallow'), join(mirror, 'shallow'));
}

/** Makes a bare repository that can stand in for the source: the commit alone, or the history that a worktree has. */
export async function copyRepository(source: ResolvedGit, dir: string): Promise<void> {
  await borrowObjects(source, dir, 'bare');
  if (source.worktree) await copyRefs(source, dir);
  else writeFileSync(join(dir, 'shallow'), `${source.commit}\n`);
  // With one thread, the same objects give the same pack.
  const pack = ['pack-objects', '--quiet', '--revs', '--all', '--threads=1', join(dir, 'objects/pack/pack')];
  await git(dir, pack, { input: `${source.commit}\n` });
  rmSync(join(dir, ALTERNATES));
}

/** Checks some files of the commit out again, into the folder that it returns. */
export async function extractFiles(source: ResolvedGit, paths: readonly BytePath[], scratch: string): Promise<string> {
  const dir = join(scratch, 'commit');
  await borrowObjects(source, dir, 'checkout');
  await git(dir, ['read-tree', source.commit]);
  await git(dir, ['checkout-index', '--force', '-z', '--stdin'], {
    input: Buffer.from(`${paths.join('\0')}\0`, 'latin1'),
  });
  return dir;
}

/** Makes an empty repository that can read the source's objects. */
async function borrowObjects(source: ResolvedGit, dir: string, kind: 'bare' | 'checkout'): Promise<void> {
  mkdirSync(dir, { recursive: true });
  const format = `--object-format=${source.commit.length === 64 ? 'sha256' : 'sha1'}`;
  await git(dir, [
    'init',
    '--quiet',
    '--template=',
    '--initial-branch=main',
    format,
    ...(kind === 'bare' ? ['--bare'] : []),
  ]);
  const gitDir = kind === 'bare' ? dir : join(dir, '.git');
  appendFileSync(join(gitDir, 'config'), SETTINGS);
  writeFileSync(join(gitDir, ALTERNATES), `${join(source.gitDir, 'objects')}\n`);
}

async function git(
  cwd: string,
  args: readonly string[],
  { input = '', signal }: { input?: string | Buffer; signal?: AbortSignal } = {},
): Promise<Uint8Array> {
  const { execa } = await import('execa');
  const { failed, stdout, stderr, shortMessage } = await execa('git', args, {
    cwd,
    input,
    env: { PATH: process.env.PATH, ...GIT_ENVIRONMENT },
    extendEnv: false,
    encoding: 'buffer',
    stripFinalNewline: false,
    cancelSignal: signal,
    reject: false,
  });
  if (failed)
    throw new Error(
      `workspace.git could not be checked out: ${
        Buffer.from(stderr ?? [])
          .toString()
          .trim() || shortMessage
      }`,
    );
  return stdout;
}
