import { dirname, isAbsolute, join } from 'node:path';
import type { Project, ResolvedTask } from '@bench/core/plan';
import { containsPath, lineage, messageOf, realPath, trace } from '@bench/core/system';
import type { RunContext } from '@bench/core/trial';
import type { Origin } from './format.js';
import { Imports } from './imports.js';
import { inMib, MAX_BLOB_BYTES } from './limits.js';
import { type Listing, list } from './listing.js';
import { materialOf, type Need, needsOf } from './needs.js';
import type { Complaint } from './refusals.js';
import { Staying } from './staying.js';

const NAMES_SHOWN = 3;
const APART = 'keep the task, and each program that it names, in a folder that holds only what a trial needs';

/** A file or folder that becomes one blob. */
export interface Part extends Listing {
  /** A real path. */
  path: string;
  complaints: Complaint[];
}

/** The files of one task. */
export interface Cargo {
  parts: Part[];
  /** The links on the way to them. */
  routes: Map<string, string>;
  complaints: Complaint[];
}

/** Finds what of this machine's files the tasks of a plan need. It reads each folder once. */
export class Survey {
  private readonly listed = new Map<string, Part>();
  private readonly imports = new Imports();
  private readonly staying: Staying;
  private readonly material = new Map<string, string | undefined>();

  constructor(
    tasks: readonly ResolvedTask[],
    private readonly context: RunContext,
    project: Project,
    private readonly origin: Origin,
  ) {
    this.staying = new Staying(context, project);
    const keys = new Map(tasks.flatMap(materialOf).map(({ path, key }) => [path, key]));
    for (const [path, key] of keys) this.material.set(realPath(path), key);
  }

  cargoOf(task: ResolvedTask): Cargo {
    const cargo: Cargo = { parts: [], routes: new Map(), complaints: [] };
    const needs = needsOf(task, this.context.registry, this.origin, this.imports);
    // Skills are copied with what their links lead to.
    for (const { dir } of task.skills) needs.push(...linksBelow(dir).map((path) => ({ path, key: 'agent.plugins' })));

    const wanted = new Map<string, Need>();
    for (const need of new Map(needs.toReversed().map((need) => [need.path, need])).values()) {
      const route = trace(need.path);
      for (const [link, target] of route?.links ?? []) cargo.routes.set(link, target);
      if (route) wanted.set(route.real, need);
    }
    for (const [path, { key }] of [...wanted].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const above = lineage(path);
      const top = above.findLast((place) => wanted.has(place)) ?? path;
      const refusal = above.slice(0, above.indexOf(top) + 1).flatMap((place) => this.refusalOf(place) ?? [])[0];
      if (refusal) cargo.complaints.push({ key, ...refusal });
      else if (top === path) cargo.parts.push(this.partAt(path));
    }
    for (const { path, complaints } of cargo.parts)
      cargo.complaints.push(...complaints.map((complaint) => ({ key: wanted.get(path)?.key, ...complaint })));
    return cargo;
  }

  private materialAbove(path: string): string | undefined {
    return lineage(path).find((place) => this.material.has(place));
  }

  private refusalOf(path: string): Complaint | undefined {
    if (containsPath(path, realPath(this.origin.home)))
      return { message: `${path} would travel to the workers, and with it your whole home folder`, fix: APART };
    const kind = this.staying.kindOf(path, this.materialAbove(path) !== undefined);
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
    const complaints: Complaint[] = [];
    const takes = (path: string): boolean => {
      const material = this.materialAbove(path);
      const kind = this.staying.kindOf(path, material !== undefined);
      if (kind && material) {
        complaints.push({
          key: this.material.get(material),
          message: `${path} is ${kind}, which never travels to a worker, and a trial would differ without it`,
          fix: 'remove it; a .env that the agent is to find can be written by workspace.files',
        });
      }
      return !kind;
    };
    let listing: Listing = { members: [], links: new Map(), unnameable: [], weight: 0 };
    try {
      listing = list(top, takes, MAX_BLOB_BYTES);
    } catch (error) {
      complaints.push({ message: `${top} cannot be packed: ${messageOf(error)}`, fix: APART });
    }
    if (listing.weight > MAX_BLOB_BYTES) {
      const message = `${top} is larger than the ${inMib(MAX_BLOB_BYTES)} that can travel as one; it holds ${heaviest(top, listing)}`;
      complaints.push({ message, fix: APART });
    }
    for (const path of listing.unnameable.slice(0, NAMES_SHOWN))
      complaints.push({
        message: `${JSON.stringify(path)} cannot travel: its name is not one line of UTF-8`,
        fix: 'rename it',
      });
    for (const [link, target] of listing.links) {
      const material = isAbsolute(target) && this.materialAbove(dirname(link));
      if (!material) continue;
      const message = `the symbolic link ${link} -> ${target} would lead elsewhere on a worker`;
      complaints.push({
        key: this.material.get(material),
        message,
        fix: 'make it relative, or put a copy in its place',
      });
    }
    return { ...listing, path: top, complaints };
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

function heaviest(top: string, { members }: Listing): string {
  const sizes = new Map<string, number>();
  for (const { path, size } of members) {
    const [name = ''] = path.split('/');
    sizes.set(name, (sizes.get(name) ?? 0) + size);
  }
  const [name, size] = [...sizes].sort(([, a], [, b]) => b - a)[0] ?? ['', 0];
  return `${inMib(size)} or more in ${join(top, name)}`;
}
