// Puts what `prepare` left into a trial's folders.
import {
  appendFileSync,
  chmodSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { mountLayers } from '../../host/overlay.js';
import type { PreparedRecord } from '../../spec/stored/prepared.js';
import { hasCacheName } from '../../system/files/caches.js';
import { copy } from '../../system/files/copy.js';
import { MIRROR, removeFolder, type TrialFolders } from '../../system/files/folders.js';
import { asBytePath, type BytePath, pathIn } from '../../system/files/manifest.js';
import type { Trial } from '../context/trial.js';
import { makeFoldersAbove } from './folders-above.js';

/** A result of `prepare` in the cache, as one task uses it. */
export interface Prepared extends PreparedRecord {
  dir: string;
  /** The task's starting files, if it was built from other ones. */
  ownFiles?: readonly BytePath[];
  /** The arm changes something that the command reads, so it was built with the arm's files. */
  hadArmFiles?: boolean;
}

/** Whether a path is one that `prepare` wrote, or lies in a folder that it added. */
export function writtenBy({ written }: Prepared): (path: BytePath) => boolean {
  const places = new Set(written);
  return (path) => {
    for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1))
      if (places.has(path.slice(0, end))) return true;
    return places.has(path);
  };
}

/** @param isMounted whether its folder is a layer of the workspace, which then shows all that it added */
export async function addToWorkspace(prepared: Prepared, { task, folders }: Trial, isMounted: boolean): Promise<void> {
  const { workspace } = folders;
  const before = new Map(prepared.expects);
  const toCopy = prepared.written.filter((path) => !isMounted || before.get(path));
  for (const path of prepared.removed) if (!makeFoldersAbove(workspace, path)) removeFolder(pathIn(workspace, path));
  for (const path of toCopy) {
    // Its folder may come from `workspace.files` or the arm, which are written later, and may replace a link.
    const obstacle = makeFoldersAbove(workspace, path);
    if (obstacle) {
      removeFolder(pathIn(workspace, obstacle));
      makeFoldersAbove(workspace, path);
    }
    removeFolder(pathIn(workspace, path));
    await copy(pathIn(join(prepared.dir, 'workspace'), path), pathIn(workspace, path));
  }
  relocate(prepared, folders, 'workspace', workspace);

  const { git } = task.workspace;
  const added = prepared.written.filter((path) => !before.get(path));
  if (git) excludeFromGit(added, git.worktree ? join(folders.home, MIRROR) : join(workspace, '.git'));
  // Make and Cargo would otherwise take what was built from another template for a build of this one.
  const now = new Date();
  for (const path of git ? [] : (prepared.ownFiles ?? [])) {
    const file = pathIn(workspace, path);
    if (!hasCacheName(path) && lstatSync(file, { throwIfNoEntry: false })) lutimesSync(file, now, now);
  }
}

/** Fills the agent's HOME, or a grader's. */
export async function addToHome(prepared: Prepared, trial: Trial, home: string): Promise<void> {
  const { folders, env } = trial;
  const source = join(prepared.dir, 'home');
  const layer = trial.layerAt(source);
  if (!(layer && (await mountLayers([layer], { place: home, root: folders.root, env })))) await copy(source, home);
  relocate(prepared, folders, 'home', home);
}

/** Without a sandbox each trial has paths of its own, which a virtual environment's scripts and the like must name. */
function relocate({ root, namingRoot }: Prepared, folders: TrialFolders, part: string, place: string): void {
  const rewrite = (text: string): Buffer =>
    Buffer.from(text.split(asBytePath(root)).join(asBytePath(folders.root)), 'latin1');
  for (const path of namingRoot.filter((path) => path.startsWith(`${part}/`))) {
    const file = pathIn(place, path.slice(part.length + 1));
    const stats = lstatSync(file);
    if (stats.isSymbolicLink()) {
      const target = rewrite(readlinkSync(file, 'latin1'));
      removeFolder(file);
      symlinkSync(target, file);
    } else {
      chmodSync(file, stats.mode | 0o600);
      writeFileSync(file, rewrite(readFileSync(file, 'latin1')));
      chmodSync(file, stats.mode);
      lutimesSync(file, stats.atime, stats.mtime);
    }
  }
}

/** So that the agent's `git status` is clean, and its `git clean` or `git stash -u` leaves them alone. */
function excludeFromGit(paths: readonly BytePath[], gitDir: string): void {
  const file = join(gitDir, 'info/exclude');
  mkdirSync(dirname(file), { recursive: true });
  const patterns = paths.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`);
  appendFileSync(file, patterns.join(''), 'latin1');
}
