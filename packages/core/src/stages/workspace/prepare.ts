import { mkdirSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Access, withAccess } from '../../system/files/access.js';
import { copy } from '../../system/files/copy.js';
import { createFolders, givenHome, MIRROR, type TrialFolders } from '../../system/files/folders.js';
import {
  asBytePath,
  type BytePath,
  differingPaths,
  type Entry,
  isWhole,
  type KnownFolders,
  listTree,
  type Manifest,
  pathIn,
  type Tree,
} from '../../system/files/manifest.js';
import { writeText } from '../../system/files/workspace.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';
import { applyArmFiles } from './arm-files.js';
import { copyBundle } from './bundle.js';
import { checkOut, extractFiles } from './git.js';
import { type GitState, readGitState, trackedPaths } from './git-state.js';
import { rulesOnDisk } from './ignore-rules.js';
import { addLayers } from './layers.js';
import { addToHome, addToWorkspace, type Prepared, writtenBy } from './prepared.js';
import { runSetup } from './setup.js';

const MAX_FILE_BYTES = 32 * 2 ** 20;

/** The workspace as the agent was given it. */
export interface Baseline {
  manifest: Manifest;
  /** Provides unmodified copies of some readable entries of the manifest, and returns where each one is. */
  originals(paths: readonly BytePath[]): Promise<(path: BytePath) => Buffer>;
  /** The paths that a repository in the workspace tracks. */
  tracked?(): Iterable<BytePath>;
  /** The mode of each entry that is neither a file nor a link. */
  others?: Tree['others'];
  repositories?: Tree['repositories'];
  gitState?: GitState;
  /** Set when the workspace is an overlay. */
  known?: KnownFolders;
  prepared?: Prepared;
}

/** Whether bench ever reads the entry's content. */
export function isReadable({ type, size }: Entry): boolean {
  return type !== 'unread' && size <= MAX_FILE_BYTES;
}

export async function prepareWorkspace(trial: Trial, prepared?: Prepared): Promise<Baseline> {
  const { task, folders } = trial;
  const { template, git, files } = task.workspace;
  await trial.sandbox.ready();
  createFolders(folders);
  if (git) await checkOut(git, trial);
  const { known, isPreparedMounted } = await addLayers(trial, prepared);
  const list = (access: Access): Tree => listGiven(folders.workspace, access, known);
  const listedEarly = trial.sandbox.fillWorkspace && (await withAccess(async (access) => list(access)));
  await trial.sandbox.fillWorkspace?.();
  if (prepared) {
    await addToWorkspace(prepared, trial, isPreparedMounted);
    await addToHome(prepared, trial, folders.home);
  }
  const source = listedEarly || (await withAccess(async (access) => list(access)));

  const isPrepared = prepared ? writtenBy(prepared) : () => false;
  for (const [path, text] of Object.entries(files ?? {})) {
    // `prepare` started with these files, so what it did to one stands.
    const name = asBytePath(posix.normalize(path));
    if (isPrepared(name) || prepared?.removed.includes(name)) continue;
    writeText(folders.workspace, path, trial.sandbox.inside(fillPlaceholders(trial, text)));
  }
  if (task.arm_files)
    await applyArmFiles(trial, task.arm_files, { list: () => withAccess(async (access) => list(access)), prepared });
  if (task.bundle) copyBundle(task.bundle.files, folders.workspace);
  await trial.server?.open(trial);
  if (task.setup) {
    await runSetup(trial, task.setup);
    await saveHome(folders);
  }
  const savedDir = join(folders.scratch, 'saved');
  const { tree, saved } =
    files || task.arm_files || task.bundle || task.setup || listedEarly
      ? await saveWritten(folders.workspace, list, source.manifest, savedDir)
      : { tree: source, saved: new Set() };
  const gitState = readGitState(folders, tree.repositories);
  const inCommit = (): BytePath[] => {
    const replaced = new Map(prepared?.expects);
    return [...source.manifest.keys()].filter((path) => !isPrepared(path) || replaced.get(path));
  };

  return {
    manifest: tree.manifest,
    others: tree.others,
    repositories: tree.repositories,
    gitState,
    known,
    prepared,
    tracked: () => (git ? inCommit() : trackedPaths(gitState)),
    async originals(paths) {
      const rest = paths.filter((path) => !saved.has(path) && !isPrepared(path));
      const sourceDir = git && rest.length > 0 ? await extractFiles(git, rest, folders.scratch) : template;
      return (path) => {
        if (!saved.has(path) && prepared && isPrepared(path)) return pathIn(join(prepared.dir, 'workspace'), path);
        return pathIn(saved.has(path) || !sourceDir ? savedDir : sourceDir, path);
      };
    },
  };
}

/** Ignore rules are slow, so they are applied only when the workspace is too large to list whole. */
function listGiven(workspace: string, access: Access, known: KnownFolders | undefined): Tree {
  const tree = listTree(workspace, access, { known });
  if (isWhole(tree)) return tree;
  const rules = rulesOnDisk(workspace);
  return listTree(workspace, access, { known, isIgnored: (...entry) => rules.ignoredAt(...entry) !== undefined });
}

/** Saves HOME as the setup hook left it, for graders. A worktree's mirror stays where the workspace expects it. */
async function saveHome(folders: TrialFolders): Promise<void> {
  const saved = givenHome(folders);
  mkdirSync(saved, { recursive: true });
  for (const name of readdirSync(folders.home)) {
    if (name !== MIRROR) await copy(join(folders.home, name), join(saved, name));
  }
}

/** Saves the starting files that cannot be recovered later from the template or the commit. */
function saveWritten(
  workspace: string,
  list: (access: Access) => Tree,
  source: Manifest,
  savedDir: string,
): Promise<{ tree: Tree; saved: Set<BytePath> }> {
  return withAccess(async (access) => {
    const tree = list(access);
    const { manifest } = tree;
    const saved = new Set<BytePath>();
    for (const path of differingPaths(source, manifest)) {
      const entry = manifest.get(path);
      if (!entry || !isReadable(entry)) continue;
      access.open(pathIn(workspace, path));
      mkdirSync(pathIn(savedDir, posix.dirname(path)), { recursive: true });
      await copy(pathIn(workspace, path), pathIn(savedDir, path));
      saved.add(path);
    }
    return { tree, saved };
  });
}
