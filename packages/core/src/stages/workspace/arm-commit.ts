// Shows an arm's files to the agent's git as part of the commit. Left uncommitted, they would stand out in `git status`,
// and a `git stash` would turn the trial into one of another arm. A replacement ref for the commit's tree keeps the
// commit's hash, which tags, a parent repository and a task's commands may name, and adds nothing to `git log`.
import { existsSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { asBytePath, type BytePath, pathIn } from '../../system/files/manifest.js';
import { realPath } from '../../system/files/paths.js';
import { runGit } from '../../system/git/repository.js';
import type { Trial } from '../context/trial.js';

const NO_PROGRAMS = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false'];

/** A repository that came from an image or from `prepare` is left alone, since its settings could run a program here. */
export async function commitArmFiles(trial: Trial, isArms: (path: BytePath) => boolean): Promise<void> {
  const { git, template } = trial.task.workspace;
  const hasRepository =
    git || (template && lstatSync(join(template, '.git'), { throwIfNoEntry: false })?.isDirectory());
  if (!hasRepository) return;
  const workspace = realPath(trial.folders.workspace);
  for (const folder of ['', ...(git?.submodules ?? []).map(({ path }) => path)]) {
    const dir = join(workspace, folder);
    const prefix = folder && `${asBytePath(folder)}/`;
    if (realPath(dir) === dir && existsSync(join(dir, '.git')))
      await replaceTree(trial, dir, (path) => isArms(prefix + path));
  }
}

async function replaceTree(
  { folders, signal }: Trial,
  dir: string,
  isArms: (path: BytePath) => boolean,
): Promise<void> {
  const place = [...NO_PROGRAMS, '--git-dir=.git', '--work-tree=.'];
  /** Input and output have one character for each byte. */
  const git = async (args: string[], input = '', env: Record<string, string> = {}): Promise<string> => {
    const options = { input: Buffer.from(input, 'latin1'), env, signal };
    const { exitCode, stdout, error } = await runGit(dir, [...place, ...args], options);
    if (exitCode !== 0) throw new Error(`the arm's files could not be given to git: ${error}`);
    return Buffer.from(stdout).toString('latin1');
  };
  const listed = await git(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const paths = listed.split('\0').filter((path) => path && !path.endsWith('/') && isArms(path));
  if (paths.length === 0) return;
  // A template's repository may have no commit yet.
  const head = await runGit(dir, [...place, 'rev-parse', '--verify', '--quiet', 'HEAD^{tree}'], { signal });
  if (head.exitCode !== 0) return;
  const original = Buffer.from(head.stdout).toString().trim();

  const present = paths.filter((path) => isFileOrLink(dir, path));
  const listOf = (some: readonly BytePath[]): string => some.map((path) => `${path}\0`).join('');
  // The tree is written from an index of its own, since a template's may have staged changes.
  const own = { GIT_INDEX_FILE: join(folders.scratch, 'arm-index') };
  mkdirSync(folders.scratch, { recursive: true });
  await git(['read-tree', 'HEAD'], '', own);
  for (const env of [own, {}]) {
    await git(['update-index', '--force-remove', '-z', '--stdin'], listOf(paths), env);
    await git(['update-index', '--add', '--replace', '-z', '--stdin'], listOf(present), env);
  }
  const tree = (await git(['write-tree'], '', own)).trim();
  rmSync(own.GIT_INDEX_FILE);
  if (tree !== original) await git(['update-ref', `refs/replace/${original}`, tree]);
}

/** False too for a path that now lies under a file or a link. */
function isFileOrLink(dir: string, path: BytePath): boolean {
  const statsOf = (at: BytePath) => lstatSync(pathIn(dir, at), { throwIfNoEntry: false });
  const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  return folders.every((folder) => statsOf(folder)?.isDirectory()) && statsOf(path)?.isDirectory() === false;
}
