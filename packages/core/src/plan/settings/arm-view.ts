// What an arm does to the files that a task starts with.
import { posix } from 'node:path';
import { cached } from '../../system/data/cached.js';
import { namedBy } from '../../system/files/globs.js';
import { asBytePath, type BytePath, foldersOf, pathIn, takeManifest } from '../../system/files/manifest.js';
import { realPath } from '../../system/files/paths.js';
import { filesOfCommit } from './git-contents.js';
import type { ArmFiles, ResolvedTask } from './resolved.js';

/** A file or link of the overlay, or a text whose placeholders a trial fills. */
type AddedFile = { file: Buffer; text?: undefined } | { file?: undefined; text: string };

export interface ArmView {
  /** The files and links that the arm writes, whether or not the task has one there. */
  added: Map<BytePath, AddedFile>;
  /** The task's files and links that are gone. */
  removed: BytePath[];
}

const entriesIn = (folder: string) => takeManifest(realPath(folder), { open: () => true });

/** A `.git` in the overlay is left out. */
export function addedBy({ overlay, files = {} }: ArmFiles): ArmView['added'] {
  const added: ArmView['added'] = new Map();
  if (overlay) for (const path of entriesIn(overlay).keys()) added.set(path, { file: pathIn(overlay, path) });
  for (const [path, text] of Object.entries(files)) added.set(asBytePath(posix.normalize(path)), { text });
  return added;
}

/** @param paths those of the task's own files and links */
export function armView(arm: ArmFiles, paths: Iterable<BytePath>): ArmView {
  const added = addedBy(arm);
  const isNamed = namedBy(arm.remove ?? []);
  const isInReplacedFolder = (path: BytePath): boolean => [...foldersOf([path])].some((folder) => added.has(folder));
  const removed = [...paths].filter((path) => !added.has(path) && (isNamed(path) || isInReplacedFolder(path)));
  return { added, removed };
}

type Listing = ReadonlyMap<BytePath, 'file' | 'link'>;

/**
 * Lists workspaces without making them, and reads each template and commit once. It cannot know what comes from an
 * image, `prepare` or a setup hook.
 */
export class StartingFiles {
  private readonly listings = new Map<string, Listing>();

  /** What the template or the commit holds. Tasks that share that get the same object. */
  ofSource({ template, git }: ResolvedTask['workspace']): Listing {
    return cached(this.listings, template ?? git?.commit ?? '', () => {
      if (git) return filesOfCommit(git);
      const entries = template ? [...entriesIn(template)] : [];
      return new Map(entries.map(([path, { type }]) => [path, type === 'link' ? 'link' : 'file']));
    });
  }

  /** The arm's changes, and in `paths` every file and link that its agent then finds. */
  of({ workspace, arm_files = {} }: ResolvedTask): ArmView & { paths: Set<BytePath> } {
    const paths = new Set([...this.ofSource(workspace).keys(), ...addedBy({ files: workspace.files }).keys()]);
    const view = armView(arm_files, paths);
    for (const path of view.removed) paths.delete(path);
    for (const path of view.added.keys()) paths.add(path);
    return { ...view, paths };
  }
}
