import { appendFileSync, copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ResolvedGit } from '../../plan/settings/git.js';
import type { GitContents, GitSource } from '../../plan/settings/git-contents.js';
import { MIRROR } from '../../system/files/folders.js';
import { asBytePath, type BytePath } from '../../system/files/manifest.js';
import { copyLfsObjects, LFS_SETTINGS, replacePointers } from '../../system/git/lfs.js';
import { runGit } from '../../system/git/repository.js';
import { findProgram } from '../../system/processes/program.js';
import type { Trial } from '../context/trial.js';

/** Without an identity, the agent's first commit would fail. */
const SETTINGS = '[user]\n\tname = agent\n\temail = agent@bench.invalid\n[gc]\n\tauto = 0\n';

/** Git then takes every submodule as initialised, with no address to fetch it from. */
const SUBMODULE_SETTINGS = '[submodule]\n\tactive = .\n';

const ALTERNATES = 'objects/info/alternates';

/** Fills the workspace from a repository of the trial's own. The user's is only ever read. */
export async function checkOut(source: ResolvedGit, trial: Trial): Promise<void> {
  const { workspace } = trial.folders;
  await (source.worktree ? addWorktree(source, trial) : copyCommit(source, workspace, trial));
  for (const submodule of source.submodules ?? []) await copyCommit(submodule, join(workspace, submodule.path), trial);
}

async function copyCommit(source: GitSource, dir: string, trial: Trial): Promise<void> {
  const { signal } = trial;
  const gitDir = join(dir, '.git');
  await borrowObjects(source, dir, 'checkout');
  writeFileSync(join(gitDir, 'shallow'), `${source.commit}\n`);
  const pack = ['pack-objects', '--quiet', '--revs', '--window=0', join(gitDir, 'objects/pack/pack')];
  await git(dir, pack, { input: `${source.commit}\n`, signal });
  rmSync(join(gitDir, ALTERNATES));
  await withLfs(source, { dir, gitDir }, trial, () =>
    git(dir, ['reset', '--quiet', '--hard', source.commit], { signal }),
  );
}

/** Calls `fill`, which checks the commit out into `dir`, and sees to it that the LFS files have their contents. */
async function withLfs(
  { lfs }: GitSource,
  { dir, gitDir }: { dir: string; gitDir: string },
  { task, signal }: Trial,
  fill: () => Promise<unknown>,
): Promise<void> {
  // A container has programs of its own.
  const agentHasLfs = lfs && task.sandbox.name !== 'container' && findProgram('git-lfs', process.env);
  if (agentHasLfs) {
    copyLfsObjects(lfs, gitDir);
    appendFileSync(join(gitDir, 'config'), LFS_SETTINGS);
  }
  await fill();
  if (!lfs || agentHasLfs) return;
  replacePointers(lfs, dir);
  // Git alone would show these files as modified, and put the pointers back at the agent's first `git stash`.
  await git(dir, ['update-index', '--skip-worktree', '-z', '--stdin'], {
    input: listOf(lfs.files.map(({ path }) => path)),
    signal,
  });
}

/**
 * A worktree of the user's own repository would need its objects and refs writable, and would run its hooks. This one
 * belongs to a mirror in HOME, which every sandbox and user of the trial may write, and which goes with the trial.
 */
async function addWorktree(source: ResolvedGit, trial: Trial): Promise<void> {
  const { folders, identity, signal } = trial;
  const mirror = join(folders.home, MIRROR);
  await borrowObjects(source, mirror, 'bare');
  await copyRefs(source, mirror, signal);
  const add = ['worktree', 'add', '--quiet', '-b', `bench-${identity.id}`, folders.workspace, source.commit];
  await withLfs(source, { dir: folders.workspace, gitDir: mirror }, trial, () => git(mirror, add, { signal }));
}

async function copyRefs(source: GitSource, mirror: string, signal?: AbortSignal): Promise<void> {
  const list = ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags', 'refs/remotes'];
  writeFileSync(join(mirror, 'packed-refs'), await git(mirror, [`--git-dir=${source.gitDir}`, ...list], { signal }));
  if (existsSync(join(source.gitDir, 'shallow'))) copyFileSync(join(source.gitDir, 'shallow'), join(mirror, 'shallow'));
}

/**
 * Makes a bare repository that can stand in for the source: the commit alone, or the history that a worktree has.
 * Submodule N, counted from 0, is `modules/N` in it, and each has its LFS files in `lfs/objects`.
 */
export async function copyRepository(source: ResolvedGit, dir: string): Promise<void> {
  await packInto(source, dir, source.worktree);
  for (const [index, submodule] of (source.submodules ?? []).entries())
    await packInto(submodule, join(dir, 'modules', String(index)), false);
}

async function packInto(source: GitSource, dir: string, withHistory: boolean): Promise<void> {
  await borrowObjects(source, dir, 'bare');
  if (withHistory) await copyRefs(source, dir);
  else writeFileSync(join(dir, 'shallow'), `${source.commit}\n`);
  // With one thread, the same objects give the same pack.
  const pack = ['pack-objects', '--quiet', '--revs', '--all', '--threads=1', join(dir, 'objects/pack/pack')];
  await git(dir, pack, { input: `${source.commit}\n` });
  rmSync(join(dir, ALTERNATES));
  if (source.lfs) copyLfsObjects(source.lfs, dir);
}

/** Checks some files of the commit and its submodules out again, into the folder that it returns. */
export async function extractFiles(
  source: GitSource & GitContents,
  paths: readonly BytePath[],
  scratch: string,
): Promise<string> {
  const top = join(scratch, 'commit');
  const left = new Set(paths);
  // The innermost come first, so that each file is taken from the repository that holds it.
  for (const { path: folder, ...one } of [{ ...source, path: '' }, ...(source.submodules ?? [])].reverse()) {
    const prefix = folder && `${asBytePath(folder)}/`;
    const own = new Set<BytePath>();
    for (const path of left) if (path.startsWith(prefix) && left.delete(path)) own.add(path.slice(prefix.length));
    if (own.size > 0) await extractOwn(one, own, join(top, folder));
  }
  return top;
}

async function extractOwn(source: GitSource, paths: ReadonlySet<BytePath>, dir: string): Promise<void> {
  const { commit, lfs } = source;
  await borrowObjects(source, dir, 'checkout');
  await git(dir, ['read-tree', commit]);
  await git(dir, ['checkout-index', '--force', '-z', '--stdin'], { input: listOf([...paths]) });
  if (lfs) replacePointers({ ...lfs, files: lfs.files.filter(({ path }) => paths.has(path)) }, dir);
}

function listOf(paths: readonly BytePath[]): Buffer {
  return Buffer.from(`${paths.join('\0')}\0`, 'latin1');
}

/** Makes an empty repository that can read the source's objects. */
async function borrowObjects(source: GitSource, dir: string, kind: 'bare' | 'checkout'): Promise<void> {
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
  appendFileSync(join(gitDir, 'config'), SETTINGS + SUBMODULE_SETTINGS);
  writeFileSync(join(gitDir, ALTERNATES), `${join(source.gitDir, 'objects')}\n`);
}

async function git(...call: Parameters<typeof runGit>): Promise<Uint8Array> {
  const { exitCode, stdout, error } = await runGit(...call);
  if (exitCode !== 0) throw new Error(`workspace.git could not be checked out: ${error}`);
  return stdout;
}
