import { mkdtempSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import {
  fingerprintOf,
  mergeProblems,
  type Project,
  type ResolvedGit,
  type ResolvedTask,
  type Withholding,
  withHops,
  withheldPaths,
} from '@bench/core/plan';
import {
  BenchError,
  containsPath,
  messageOf,
  type Problem,
  removeFolder,
  resolutionError,
  sha256,
  trace,
} from '@bench/core/system';
import { copyRepository, isCi, type RunContext } from '@bench/core/trial';
import { pairOf } from '@bench/runner';
import { packArchive } from './archive.js';
import { type Content, type Layout, type Origin, PARCEL_FORMAT, type Parcel } from './format.js';
import { inMib, MAX_BLOB_BYTES, MAX_SHIPMENT_BYTES } from './limits.js';
import { list } from './listing.js';
import { runRefusals, taskRefusals } from './refusals.js';
import { type Cargo, type Part, Survey } from './survey.js';

/** The tasks of a plan, ready to travel. */
export interface Shipment {
  parcelOf(task: ResolvedTask): Parcel;
  /** The size of each blob, by its SHA-256. */
  blobs: ReadonlyMap<string, number>;
  read(hash: string): Promise<Buffer>;
  /** Removes the blobs from this machine. */
  close(): void;
}

interface Load {
  task: ResolvedTask;
  cargo: Cargo;
  repository?: Part;
}

const originOf = ({ dir, env }: Project): Origin => ({ projectDir: dir, home: env.HOME || homedir() });
const makeScratch = (): string => mkdtempSync(join(tmpdir(), 'bench-shipment-'));

/** @throws TaskResolutionError with all that cannot travel, or cannot be honoured on a worker */
export async function checkShipment(
  tasks: readonly ResolvedTask[],
  context: RunContext,
  project: Project,
): Promise<void> {
  const scratch = makeScratch();
  try {
    await loadsOf(tasks, context, project, scratch);
  } finally {
    removeFolder(scratch);
  }
}

/** @throws TaskResolutionError as `checkShipment` does */
export async function packShipment(
  tasks: readonly ResolvedTask[],
  context: RunContext,
  project: Project,
): Promise<Shipment> {
  const scratch = makeScratch();
  const close = (): void => removeFolder(scratch);
  try {
    const packer = new Packer(scratch, withheldPaths(withHops(tasks), { personal: [] }));
    const parcels = new Map<string, Parcel>();
    for (const load of await loadsOf(tasks, context, project, scratch))
      parcels.set(pairOf(load.task), await parcelOf(load.task, await packer.pack(load), context, project));
    return {
      parcelOf(task) {
        const parcel = parcels.get(pairOf(task));
        if (!parcel) throw new BenchError(`${pairOf(task)} is not among the tasks that were packed`);
        return parcel;
      },
      blobs: packer.blobs,
      read: (hash) => readFile(join(scratch, hash)),
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

async function loadsOf(
  tasks: readonly ResolvedTask[],
  context: RunContext,
  project: Project,
  scratch: string,
): Promise<Load[]> {
  const survey = new Survey(tasks, context, project, originOf(project));
  const repositories = new Map<string, Part>();
  const problems = runRefusals(context);
  const loads: Load[] = [];
  for (const task of tasks) {
    const { git } = task.workspace;
    const source = JSON.stringify(git);
    const repository = git && (repositories.get(source) ?? (await standIn(git, join(scratch, sha256(source)))));
    if (repository) repositories.set(source, repository);
    const cargo = survey.cargoOf(task);
    for (const complaint of [...taskRefusals(task, context), ...cargo.complaints, ...(repository?.complaints ?? [])]) {
      const place = task.origins[complaint.key ?? ''] ?? { file: task.file };
      problems.push({ kind: 'invalid', ...place, ...complaint, affects: [pairOf(task)] });
    }
    loads.push({ task, cargo, repository });
  }
  if (problems.length === 0) problems.push(...overweight(loads));
  if (problems.length > 0) throw resolutionError(mergeProblems(problems));
  return loads;
}

async function standIn(git: ResolvedGit, path: string): Promise<Part> {
  await copyRepository(git, path);
  const listing = list(path);
  const complaint = {
    key: 'workspace.git',
    message: `the ${git.worktree ? 'history' : 'commit'} packs to ${inMib(listing.weight)}, and ${inMib(MAX_BLOB_BYTES)} can travel as one`,
    fix: git.worktree ? 'set worktree to false, so that the commit travels alone' : 'use a smaller repository',
  };
  return { ...listing, path, complaints: listing.weight > MAX_BLOB_BYTES ? [complaint] : [] };
}

function overweight(loads: readonly Load[]): Problem[] {
  const parts = new Set(loads.flatMap(({ cargo, repository }) => cargo.parts.concat(repository ?? [])));
  const weight = [...parts].reduce((sum, part) => sum + part.weight, 0);
  if (weight <= MAX_SHIPMENT_BYTES) return [];
  const message = `the tasks' files come to ${inMib(weight)}, and ${inMib(MAX_SHIPMENT_BYTES)} can travel in one run`;
  return [{ kind: 'invalid', message, fix: 'split the plan with --suite or --task' }];
}

interface Packed {
  layout: string;
  blobs: string[];
}

/** Packs each part, and each layout, once. */
class Packer {
  readonly blobs = new Map<string, number>();
  private readonly parts = new Map<Part, string>();
  private readonly layouts = new Map<string, Packed>();

  constructor(
    private readonly dir: string,
    private readonly withheld: ReadonlyMap<string, Withholding>,
  ) {}

  async pack({ cargo, repository }: Load): Promise<Packed> {
    const key = JSON.stringify([cargo.parts.map(({ path }) => path), [...cargo.routes], repository?.path]);
    const known = this.layouts.get(key);
    if (known) return known;
    const parts: Layout['parts'] = [];
    for (const part of cargo.parts) parts.push({ path: part.path, blob: await this.blobOf(part) });
    const layout: Layout = {
      parts,
      repository: repository && (await this.blobOf(repository)),
      links: linksOf(cargo),
      withheld: this.withheldIn(cargo),
    };
    const hash = this.keep(Buffer.from(JSON.stringify(layout)));
    const blobs = [...new Set([hash, ...parts.map(({ blob }) => blob)].concat(layout.repository ?? []))];
    this.layouts.set(key, { layout: hash, blobs });
    return { layout: hash, blobs };
  }

  private withheldIn({ parts }: Cargo): Layout['withheld'] {
    const paths = parts.flatMap((part) => part.members.map(({ path }) => join(part.path, path)));
    return paths.flatMap((path): Layout['withheld'] => {
      const why = this.withheld.get(path);
      return why ? [[path, why]] : [];
    });
  }

  private async blobOf(part: Part): Promise<string> {
    try {
      const hash = this.parts.get(part) ?? this.keep(await packArchive(part.path, part.members));
      this.parts.set(part, hash);
      return hash;
    } catch (cause) {
      throw new BenchError(`${part.path} cannot be packed for the workers: ${messageOf(cause)}`, { cause });
    }
  }

  private keep(blob: Buffer): string {
    const hash = sha256(blob);
    if (!this.blobs.has(hash)) writeFileSync(join(this.dir, hash), blob);
    this.blobs.set(hash, blob.length);
    return hash;
  }
}

function linksOf({ parts, routes }: Cargo): Layout['links'] {
  const leadsToPart = (link: string): boolean => {
    const real = trace(link)?.real;
    return real !== undefined && parts.some(({ path }) => containsPath(path, real));
  };
  return [...new Map([...parts.flatMap(({ links }) => [...links]), ...routes])].map(([path, target]) => ({
    path,
    target,
    travels: isAbsolute(target) && (routes.has(path) || leadsToPart(path)),
  }));
}

async function parcelOf(
  task: ResolvedTask,
  { layout, blobs }: Packed,
  context: RunContext,
  project: Project,
): Promise<Parcel> {
  const content = JSON.stringify({
    format: PARCEL_FORMAT,
    task,
    layout,
    fingerprint: await fingerprintOf(context, task),
    repository: await context.repository(task.dir),
    origin: originOf(project),
    prices: context.prices,
    judge: project.settings.judge,
    mock: Boolean(context.mockLlm),
    ci: isCi(context.env),
  } satisfies Content);
  const harnesses = [...new Set(withHops([task]).map(({ agent }) => agent.harness))];
  return { id: sha256(content), harnesses, blobs, content };
}
