import { posix } from 'node:path';
import { armView } from '../../plan/settings/arm-view.js';
import type { ArmFiles, ResolvedTask } from '../../plan/settings/resolved.js';
import { digestEntry } from '../../system/files/content-digest.js';
import { asBytePath, type BytePath, foldersOf, listTree, parentOf, pathIn } from '../../system/files/manifest.js';
import { realPath } from '../../system/files/paths.js';
import { runGit } from '../../system/git/repository.js';
import { sha256 } from '../../system/text/digest.js';

const FOLDER = 'folder';
const SUBMODULE_MODE = '160000';

/** The files that a task's workspace starts with, known without making that workspace. */
export interface Source {
  /** The same for sources with the same files. */
  id: string;
  /** For each file and link, a text that is the same wherever its contents are. */
  files: ReadonlyMap<BytePath, string>;
  /** That text for any path: `folder` for a folder, and null where there is nothing. */
  at(path: BytePath): string | null;
}

export interface ArmSource {
  source: Source;
  changed: BytePath[];
}

export async function sourceOf({ workspace: { template, git, files: texts = {} } }: ResolvedTask): Promise<Source> {
  const files = new Map<BytePath, string>();
  let emptyFolders: BytePath[] = [];
  if (git) {
    const list = [`--git-dir=${git.gitDir}`, 'ls-tree', '-r', '-z', '--full-tree', git.commit];
    const { exitCode, stdout, error } = await runGit(git.gitDir, list);
    if (exitCode !== 0) throw new Error(`workspace.git could not be read: ${error}`);
    for (const [, id = '', path = ''] of Buffer.from(stdout)
      .toString('latin1')
      .matchAll(/([^\t]+)\t([^\0]+)\0/g))
      files.set(path, id);
  }
  if (template) {
    const dir = realPath(template);
    const { manifest, others } = listTree(dir, { open: () => true });
    for (const path of manifest.keys()) files.set(path, await digestEntry(pathIn(dir, path)));
    emptyFolders = [...others.keys()];
  }
  for (const [path, text] of Object.entries(texts)) files.set(asBytePath(posix.normalize(path)), sha256(text));
  // A command may read the commit's hash or history, as when it takes a version from them.
  return describe([git?.commit, git?.worktree], files, emptyFolders);
}

/** The source as an arm leaves it, and the paths at which that differs. */
export async function withArmFiles(own: Source, arm: ArmFiles, paths: Iterable<BytePath>): Promise<ArmSource> {
  const { added, removed } = armView(arm, paths);
  const files = new Map(own.files);
  for (const path of removed) files.delete(path);
  for (const [path, { file, text }] of added) files.set(path, file ? await digestEntry(file) : sha256(text));
  const changed = [...removed, ...[...added.keys()].filter((path) => files.get(path) !== own.files.get(path))];
  return { source: describe([own.id, removed], files, []), changed };
}

function describe(origin: unknown[], files: Source['files'], emptyFolders: readonly BytePath[]): Source {
  const folders = new Set([...foldersOf(files.keys()), ...emptyFolders]);
  const submoduleOf = (path: BytePath): string | null => {
    const id = files.get(path);
    return id?.startsWith(SUBMODULE_MODE) ? id : path === '' ? null : submoduleOf(parentOf(path));
  };
  return {
    id: sha256(JSON.stringify([...origin, [...files].sort()])),
    files,
    at: (path) => files.get(path) ?? (folders.has(path) ? FOLDER : submoduleOf(path)),
  };
}
