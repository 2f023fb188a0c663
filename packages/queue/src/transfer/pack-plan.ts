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
import { FileCollector, type Part, type TaskFiles } from './file-collector.js';
import { type Layout, type Origin, PAYLOAD_FORMAT, type PackedTask, type TaskPayload } from './format.js';
import { inMib, MAX_BLOB_BYTES, MAX_PLAN_BYTES } from './limits.js';
import { list } from './listing.js';
import { type Recordings, recordingsOf } from './recordings.js';
import { unsupportedInRun, unsupportedInTask } from './unsupported.js';

/** The tasks of a plan, packed for the workers. */
export interface PackedPlan {
  packedTaskOf(task: ResolvedTask): PackedTask;
  /** The size of each blob, by its SHA-256. */
  blobs: ReadonlyMap<string, number>;
  read(hash: string): Promise<Buffer>;
  /** Removes the blobs from this machine. */
  close(): void;
}

interface TaskSources {
  task: ResolvedTask;
  files: TaskFiles;
  repository?: Part;
  recordings?: Recordings;
}

const originOf = ({ dir, env }: Project): Origin => ({ projectDir: dir, home: env.HOME || homedir() });
const makeScratch = (): string => mkdtempSync(join(tmpdir(), 'bench-packed-'));

/** @throws TaskResolutionError that lists every file and setting that cannot be sent to a worker or used there */
export async function assertPackable(
  tasks: readonly ResolvedTask[],
  context: RunContext,
  project: Project,
): Promise<void> {
  const scratch = makeScratch();
  try {
    await collectSources(tasks, context, project, scratch);
  } finally {
    removeFolder(scratch);
  }
}

/** @throws TaskResolutionError as `assertPackable` does */
export async function packPlan(
  tasks: readonly ResolvedTask[],
  context: RunContext,
  project: Project,
): Promise<PackedPlan> {
  const scratch = makeScratch();
  const close = (): void => removeFolder(scratch);
  try {
    const packer = new Packer(scratch, withheldPaths(withHops(tasks), { personal: [] }));
    const packedTasks = new Map<string, PackedTask>();
    for (const source of await collectSources(tasks, context, project, scratch))
      packedTasks.set(pairOf(source.task), await packTask(source.task, await packer.pack(source), context, project));
    return {
      packedTaskOf(task) {
        const packedTask = packedTasks.get(pairOf(task));
        if (!packedTask) throw new BenchError(`${pairOf(task)} is not among the tasks that were packed`);
        return packedTask;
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

async function collectSources(
  tasks: readonly ResolvedTask[],
  context: RunContext,
  project: Project,
  scratch: string,
): Promise<TaskSources[]> {
  const collector = new FileCollector(tasks, context, project, originOf(project));
  const repositories = new Map<string, Part>();
  const problems = unsupportedInRun(context);
  const sources: TaskSources[] = [];
  for (const task of tasks) {
    const { git } = task.workspace;
    const gitKey = JSON.stringify(git);
    const repository = git && (repositories.get(gitKey) ?? (await repositoryPart(git, join(scratch, sha256(gitKey)))));
    if (repository) repositories.set(gitKey, repository);
    const files = collector.filesOf(task);
    const recordings = context.replay && recordingsOf(task, context.replay.runDir);
    const ofFiles = [files, repository, recordings].flatMap((source) => source?.problems ?? []);
    for (const problem of [...unsupportedInTask(task, context), ...ofFiles]) {
      const place = task.origins[problem.key ?? ''] ?? { file: task.file };
      problems.push({ kind: 'invalid', ...place, ...problem, affects: [pairOf(task)] });
    }
    sources.push({ task, files, repository, recordings });
  }
  if (problems.length === 0) problems.push(...planSizeProblems(sources));
  if (problems.length > 0) throw resolutionError(mergeProblems(problems));
  return sources;
}

async function repositoryPart(git: ResolvedGit, path: string): Promise<Part> {
  await copyRepository(git, path);
  const listing = list(path);
  const problem = {
    key: 'workspace.git',
    message: `the ${git.worktree ? 'history' : 'commit'} packs to ${inMib(listing.bytes)}, and ${inMib(MAX_BLOB_BYTES)} can travel as one`,
    fix: git.worktree ? 'set worktree to false, so that the commit travels alone' : 'use a smaller repository',
  };
  return { ...listing, path, problems: listing.bytes > MAX_BLOB_BYTES ? [problem] : [] };
}

function planSizeProblems(sources: readonly TaskSources[]): Problem[] {
  const parts = new Set(
    sources.flatMap(({ files, repository, recordings }) => files.parts.concat(repository ?? [], recordings ?? [])),
  );
  const bytes = [...parts].reduce((sum, part) => sum + part.bytes, 0);
  if (bytes <= MAX_PLAN_BYTES) return [];
  const message = `the tasks' files come to ${inMib(bytes)}, and ${inMib(MAX_PLAN_BYTES)} can travel in one run`;
  return [{ kind: 'invalid', message, fix: 'split the plan with --suite or --task' }];
}

interface PackedLayout {
  layout: string;
  blobs: string[];
}

/** Packs each part, and each layout, once. */
class Packer {
  readonly blobs = new Map<string, number>();
  private readonly parts = new Map<Part, string>();
  private readonly layouts = new Map<string, PackedLayout>();

  constructor(
    private readonly dir: string,
    private readonly withheld: ReadonlyMap<string, Withholding>,
  ) {}

  async pack({ files, repository, recordings }: TaskSources): Promise<PackedLayout> {
    const key = JSON.stringify([
      files.parts.map(({ path }) => path),
      [...files.links],
      repository?.path,
      recordings?.path,
    ]);
    const known = this.layouts.get(key);
    if (known) return known;
    const parts: Layout['parts'] = [];
    for (const part of files.parts) parts.push({ path: part.path, blob: await this.blobOf(part) });
    const layout: Layout = {
      parts,
      repository: repository && (await this.blobOf(repository)),
      recordings: recordings && { path: recordings.place, blob: await this.blobOf(recordings) },
      links: linksOf(files),
      withheld: this.withheldIn(files),
    };
    const hash = this.storeBlob(Buffer.from(JSON.stringify(layout)));
    const blobs = [
      ...new Set(
        [hash, ...parts.map(({ blob }) => blob)].concat(layout.repository ?? [], layout.recordings?.blob ?? []),
      ),
    ];
    this.layouts.set(key, { layout: hash, blobs });
    return { layout: hash, blobs };
  }

  private withheldIn({ parts }: TaskFiles): Layout['withheld'] {
    const paths = parts.flatMap((part) => part.members.map(({ path }) => join(part.path, path)));
    return paths.flatMap((path): Layout['withheld'] => {
      const why = this.withheld.get(path);
      return why ? [[path, why]] : [];
    });
  }

  private async blobOf(part: Part): Promise<string> {
    try {
      const hash = this.parts.get(part) ?? this.storeBlob(await packArchive(part.path, part.members));
      this.parts.set(part, hash);
      return hash;
    } catch (cause) {
      throw new BenchError(`${part.path} cannot be packed for the workers: ${messageOf(cause)}`, { cause });
    }
  }

  private storeBlob(blob: Buffer): string {
    const hash = sha256(blob);
    if (!this.blobs.has(hash)) writeFileSync(join(this.dir, hash), blob);
    this.blobs.set(hash, blob.length);
    return hash;
  }
}

function linksOf({ parts, links }: TaskFiles): Layout['links'] {
  const leadsToPart = (link: string): boolean => {
    const real = trace(link)?.real;
    return real !== undefined && parts.some(({ path }) => containsPath(path, real));
  };
  return [...new Map([...parts.flatMap((part) => [...part.links]), ...links])].map(([path, target]) => ({
    path,
    target,
    travels: isAbsolute(target) && (links.has(path) || leadsToPart(path)),
  }));
}

async function packTask(
  task: ResolvedTask,
  { layout, blobs }: PackedLayout,
  context: RunContext,
  project: Project,
): Promise<PackedTask> {
  const content = JSON.stringify({
    format: PAYLOAD_FORMAT,
    task,
    layout,
    fingerprint: await fingerprintOf(context, task),
    repository: await context.repository(task.dir),
    origin: originOf(project),
    prices: context.prices,
    judge: project.settings.judge,
    mock: Boolean(context.mockLlm),
    replayOf: context.replay?.runId,
    ci: isCi(context.env),
  } satisfies TaskPayload);
  const harnesses = [...new Set(withHops([task]).map(({ agent }) => agent.harness))];
  return { id: sha256(content), harnesses, blobs, content };
}
