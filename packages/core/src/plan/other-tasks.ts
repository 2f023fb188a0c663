import { basename, resolve } from 'node:path';
import { cached } from '../system/data/cached.js';
import { textsIn } from '../system/data/key-path.js';
import { pathAndParents, realPath, statOf } from '../system/files/paths.js';
import { discoverTasks } from './load/discover.js';
import type { TaskDocument } from './load/task.js';
import type { Registry } from './registry/registry.js';
import { pathsAfter } from './scope/files.js';
import { materialOf } from './settings/material.js';
import type { ResolvedTask } from './settings/resolved.js';

const hasOwnFolder = (file: string): boolean => /^task\.ya?ml$/.test(basename(file));

/**
 * Finds the tasks that lie near a run's and are not in it. One task's solution can give another's away, as when both
 * were mined from one repository.
 */
export class OtherTasks {
  private readonly files: Set<string>;
  /** The run's task files, and every folder above them. */
  private readonly around: Set<string>;
  private readonly roots: Set<string>;
  private readonly found = new Map<string, string[]>();

  constructor(
    tasks: readonly ResolvedTask[],
    private readonly registry: Registry,
    /** What is hidden already, and need not be searched. */
    private readonly withheld: readonly string[],
  ) {
    this.files = new Set([...new Set(tasks.flatMap(({ file }) => file ?? []))].map(realPath));
    this.around = new Set([...this.files].flatMap(pathAndParents));
    this.roots = new Set(tasks.flatMap(({ policy }) => (policy.root ? pathAndParents(realPath(policy.root)) : [])));
  }

  /** The real paths of their files, solutions and grading material. Empty for a folder with no task of the run. */
  under(folder: string): string[] {
    return this.around.has(folder) ? cached(this.found, folder, () => this.search(folder)) : [];
  }

  private search(folder: string): string[] {
    const search = { skip: this.withheld, materialOf: ({ value }: TaskDocument) => materialOf(value, this.registry) };
    return discoverTasks([{ path: folder, dir: folder }], search, [])
      .flatMap(({ file, document }) =>
        document && !this.files.has(realPath(file)) ? this.pathsOf(file, document) : [],
      )
      .filter(statOf)
      .map(realPath)
      .filter((path) => !this.around.has(path) && !this.roots.has(path));
  }

  private pathsOf(file: string, { dir, value }: TaskDocument): string[] {
    // Other tools have files of this name too.
    if (!(value.prompt || value.evaluation || value.solution)) return [];
    const hidden = materialOf({ ...value, workspace: undefined }, this.registry).map((path) => resolve(dir, path));
    const named = textsIn(value.evaluation).flatMap((text) => pathsAfter('{{task_dir}}', text, dir));
    return [file, ...(hasOwnFolder(file) ? [dir] : []), ...hidden, ...named];
  }
}
