import { dirname, isAbsolute, join } from 'node:path';
import type { Project, ResolvedTask } from '@bench/core/plan';
import { containsPath, Imports, messageOf, pathAndParents, realPath, trace } from '@bench/core/system';
import type { RunContext } from '@bench/core/trial';
import type { Origin } from './format.js';
import { inMib, MAX_BLOB_BYTES } from './limits.js';
import { type Listing, list } from './listing.js';
import { PrivatePaths } from './private-paths.js';
import { requiredPathsOf, type TaskPath, trialInputsOf } from './required-paths.js';
import type { TaskProblem } from './unsupported.js';

const NAMES_SHOWN = 3;
const FOLDER_FIX = 'keep the task, and each program that it names, in a folder that holds only what a trial needs';

/** A file or folder that becomes one blob. */
export interface Part extends Listing {
  /** With symbolic links resolved. */
  path: string;
  problems: TaskProblem[];
}

/** The files of one task. */
export interface TaskFiles {
  parts: Part[];
  /** The symbolic links that are followed to reach the parts, with their targets. */
  links: Map<string, string>;
  problems: TaskProblem[];
}

/** Finds the files on the coordinator that a plan's tasks need. It reads each folder once. */
export class FileCollector {
  private readonly listed = new Map<string, Part>();
  private readonly imports = new Imports();
  private readonly privatePaths: PrivatePaths;
  private readonly inputs = new Map<string, string | undefined>();

  constructor(
    tasks: readonly ResolvedTask[],
    private readonly context: RunContext,
    project: Project,
    private readonly origin: Origin,
  ) {
    this.privatePaths = new PrivatePaths(context, project);
    const keys = new Map(tasks.flatMap(trialInputsOf).map(({ path, key }) => [path, key]));
    for (const [path, key] of keys) this.inputs.set(realPath(path), key);
  }

  filesOf(task: ResolvedTask): TaskFiles {
    const files: TaskFiles = { parts: [], links: new Map(), problems: [] };
    const paths = requiredPathsOf(task, this.context.registry, this.origin, this.imports);
    // A trial copies a skill with the targets of its symbolic links, so those are needed too.
    for (const { dir } of task.skills) paths.push(...linksBelow(dir).map((path) => ({ path, key: 'agent.plugins' })));

    const wanted = new Map<string, TaskPath>();
    for (const required of new Map(paths.toReversed().map((required) => [required.path, required])).values()) {
      const traced = trace(required.path);
      for (const [link, target] of traced?.links ?? []) files.links.set(link, target);
      if (traced) wanted.set(traced.real, required);
    }
    for (const [path, { key }] of [...wanted].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const above = pathAndParents(path);
      const top = above.findLast((place) => wanted.has(place)) ?? path;
      const refusal = above.slice(0, above.indexOf(top) + 1).flatMap((place) => this.refusalOf(place) ?? [])[0];
      if (refusal) files.problems.push({ key, ...refusal });
      else if (top === path) files.parts.push(this.partAt(path));
    }
    for (const { path, problems } of files.parts)
      files.problems.push(...problems.map((problem) => ({ key: wanted.get(path)?.key, ...problem })));
    return files;
  }

  private inputAbove(path: string): string | undefined {
    return pathAndParents(path).find((place) => this.inputs.has(place));
  }

  private refusalOf(path: string): TaskProblem | undefined {
    if (containsPath(path, realPath(this.origin.home)))
      return { message: `${path} would travel to the workers, and with it your whole home folder`, fix: FOLDER_FIX };
    const kind = this.privatePaths.kindOf(path, this.inputAbove(path) !== undefined);
    if (!kind) return undefined;
    return {
      message: `${path} is ${kind}, which never travels to a worker`,
      fix: 'set keys on the workers and name them in agent.env; keep what a trial needs elsewhere',
    };
  }

  private partAt(path: string): Part {
    const part = this.listed.get(path) ?? this.read(path);
    this.listed.set(path, part);
    return part;
  }

  private read(top: string): Part {
    const problems: TaskProblem[] = [];
    const includes = (path: string): boolean => {
      const input = this.inputAbove(path);
      const kind = this.privatePaths.kindOf(path, input !== undefined);
      if (kind && input) {
        problems.push({
          key: this.inputs.get(input),
          message: `${path} is ${kind}, which never travels to a worker, and a trial would differ without it`,
          fix: 'remove it; a .env that the agent is to find can be written by workspace.files',
        });
      }
      return !kind;
    };
    let listing: Listing = { members: [], links: new Map(), badNames: [], bytes: 0 };
    try {
      listing = list(top, includes, MAX_BLOB_BYTES);
    } catch (error) {
      problems.push({ message: `${top} cannot be packed: ${messageOf(error)}`, fix: FOLDER_FIX });
    }
    if (listing.bytes > MAX_BLOB_BYTES) {
      const message = `${top} is larger than the ${inMib(MAX_BLOB_BYTES)} that can travel as one; it holds ${largestEntry(top, listing)}`;
      problems.push({ message, fix: FOLDER_FIX });
    }
    for (const path of listing.badNames.slice(0, NAMES_SHOWN))
      problems.push({
        message: `${JSON.stringify(path)} cannot travel: its name is not one line of UTF-8`,
        fix: 'rename it',
      });
    for (const [link, target] of listing.links) {
      const input = isAbsolute(target) && this.inputAbove(dirname(link));
      if (!input) continue;
      const message = `the symbolic link ${link} -> ${target} would lead elsewhere on a worker`;
      problems.push({
        key: this.inputs.get(input),
        message,
        fix: 'make it relative, or put a copy in its place',
      });
    }
    return { ...listing, path: top, problems };
  }
}

function linksBelow(dir: string): string[] {
  const found = new Set([realPath(dir)]);
  const links: string[] = [];
  for (const top of found) {
    for (const link of list(top, undefined, MAX_BLOB_BYTES).links.keys()) {
      const real = trace(link)?.real;
      if (real) found.add(real);
      links.push(link);
    }
  }
  return links;
}

function largestEntry(top: string, { members }: Listing): string {
  const sizes = new Map<string, number>();
  for (const { path, size } of members) {
    const [name = ''] = path.split('/');
    sizes.set(name, (sizes.get(name) ?? 0) + size);
  }
  const [name, size] = [...sizes].sort(([, a], [, b]) => b - a)[0] ?? ['', 0];
  return `${inMib(size)} or more in ${join(top, name)}`;
}
