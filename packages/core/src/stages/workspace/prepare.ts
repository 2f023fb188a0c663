import { constants, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Access, withAccess } from '../../system/files/access.js';
import { copy } from '../../system/files/copy.js';
import { createFolders, givenHome, type TrialFolders } from '../../system/files/folders.js';
import {
  type BytePath,
  differingPaths,
  type Entry,
  isWhole,
  listTree,
  type Manifest,
  pathIn,
  type Tree,
} from '../../system/files/manifest.js';
import { statOf } from '../../system/files/paths.js';
import { writeText } from '../../system/files/workspace.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';
import { copyBundle } from './bundle.js';
import { checkOut, extractFiles } from './git.js';
import { type GitState, MIRROR, readGitState, trackedPaths } from './git-state.js';
import { rulesOnDisk } from './ignore-rules.js';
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
  gitState?: GitState;
}

/** Whether bench ever reads the entry's content. */
export function isReadable({ type, size }: Entry): boolean {
  return type !== 'unread' && size <= MAX_FILE_BYTES;
}

export async function prepareWorkspace(trial: Trial): Promise<Baseline> {
  const { task, folders } = trial;
  const { template, git, files } = task.workspace;
  createFolders(folders);
  if (template) await copyTemplate(template, folders.workspace);
  if (git) await checkOut(git, trial);
  const source = await withAccess(async (access) => listGiven(folders.workspace, access));

  await trial.sandbox.fillWorkspace?.();
  for (const [path, text] of Object.entries(files ?? {}))
    writeText(folders.workspace, path, trial.sandbox.inside(fillPlaceholders(trial, text)));
  if (task.bundle) copyBundle(task.bundle.files, folders.workspace);
  await trial.server?.open(trial);
  if (task.setup) {
    await runSetup(trial, task.setup);
    await saveHome(folders);
  }
  const savedDir = join(folders.scratch, 'saved');
  const { tree, saved } =
    files || task.bundle || task.setup || trial.sandbox.fillWorkspace
      ? await saveWritten(folders.workspace, source.manifest, savedDir)
      : { tree: source, saved: new Set() };
  const gitState = readGitState(folders, tree.repositories);

  return {
    manifest: tree.manifest,
    others: tree.others,
    gitState,
    tracked: () => (git ? source.manifest.keys() : trackedPaths(gitState)),
    async originals(paths) {
      const rest = paths.filter((path) => !saved.has(path));
      const sourceDir = git && rest.length > 0 ? await extractFiles(git, rest, folders.scratch) : template;
      return (path) => pathIn(saved.has(path) || !sourceDir ? savedDir : sourceDir, path);
    },
  };
}

/** Ignore rules are slow, so they are applied only when the workspace is too large to list whole. */
function listGiven(workspace: string, access: Access): Tree {
  const tree = listTree(workspace, access);
  if (isWhole(tree)) return tree;
  const rules = rulesOnDisk(workspace);
  return listTree(workspace, access, (path, isFolder) => rules.ignoredAt(path, isFolder) !== undefined);
}

/** Saves HOME as the setup hook left it, for graders. A worktree's mirror stays where the workspace expects it. */
async function saveHome(folders: TrialFolders): Promise<void> {
  const saved = givenHome(folders);
  mkdirSync(saved, { recursive: true });
  for (const name of readdirSync(folders.home)) {
    if (name !== MIRROR) await copy(join(folders.home, name), join(saved, name));
  }
}

async function copyTemplate(template: string, workspace: string): Promise<void> {
  // A read-only template folder, as in a Nix store, is due to where it is stored. The agent may edit its copy.
  const isStoredReadOnly = (statSync(template).mode & constants.S_IWUSR) === 0;
  await copy(realpathSync(template), workspace, isStoredReadOnly ? constants.S_IWUSR : 0);
  // In a worktree or submodule this is a file, by which the agent's git would act on the user's repository.
  const pointer = join(workspace, '.git');
  if (statOf(pointer)?.isFile()) rmSync(pointer);
}

/** Saves the starting files that cannot be recovered later from the template or the commit. */
function saveWritten(
  workspace: string,
  source: Manifest,
  savedDir: string,
): Promise<{ tree: Tree; saved: Set<BytePath> }> {
  return withAccess(async (access) => {
    const tree = listGiven(workspace, access);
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
