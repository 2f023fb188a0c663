import { existsSync } from 'node:fs';
import type { Host } from '../../host/host.js';
import { StartingFiles } from '../../plan/settings/arm-view.js';
import type { ResolvedGit } from '../../plan/settings/git.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { isProjectFile } from '../../spec/contract/project-files.js';
import type { Prepared } from '../../stages/workspace/prepared.js';
import { cached } from '../../system/data/cached.js';
import { namedBy } from '../../system/files/globs.js';
import { runGit } from '../../system/git/repository.js';
import { preview } from '../../system/text/digest.js';
import { build } from './build.js';
import { keyOf } from './key.js';
import { type ArmSource, type Source, sourceOf, withArmFiles } from './source.js';
import { type Build, buildDir, buildsIn, keyDir, markInUse, storeBuild, withKey } from './store.js';

const COMMAND_SHOWN = 100;

/** Whether a path is in a folder where an agent keeps its settings and skills, such as `.NAME` for a harness. */
function isForAgent(path: string, { harnesses }: Host['registry']): boolean {
  const names = ['agent', 'agents', 'cursor', 'gemini', ...[...harnesses.keys()].map((name) => name.split('-')[0])];
  return isProjectFile(path) || names.some((name) => `/${path}`.includes(`/.${name}/`));
}

interface Wanted {
  task: ResolvedTask;
  source: Source;
  key: string;
}

/** What one host has found out. A failure is kept too, so that the command is not run again for each trial. */
interface Known {
  sources: Map<string, Promise<Source>>;
  armSources: Map<string, Promise<ArmSource>>;
  listings: StartingFiles;
  wanted: Map<ResolvedTask, Promise<Wanted>>;
  results: Map<string, Promise<Prepared>>;
  failures: Map<string, unknown>;
}

const knownByHost = new WeakMap<Host, Known>();

function knownOf(host: Host): Known {
  const known = knownByHost.get(host) ?? {
    sources: new Map(),
    armSources: new Map(),
    listings: new StartingFiles(),
    wanted: new Map(),
    results: new Map(),
    failures: new Map(),
  };
  knownByHost.set(host, known);
  return known;
}

function wantedBy(host: Host, task: ResolvedTask): Promise<Wanted> {
  const { wanted } = knownOf(host);
  const found =
    wanted.get(task) ??
    startOf(host, task).then(async (start) => ({ ...start, key: await keyOf(host, task, start.source) }));
  wanted.set(task, found);
  return found;
}

/**
 * What the command starts from. An arm's files are left out, so that arms share a result, unless they change what it
 * reads: what `cache_key` names or, without one, anything but the agent's instructions and skills.
 */
async function startOf(host: Host, task: ResolvedTask): Promise<Omit<Wanted, 'key'>> {
  const { sources, armSources, listings } = knownOf(host);
  const { workspace, arm_files: arm, prepare } = task;
  const own = await cached(sources, JSON.stringify(workspace), () => sourceOf(task));
  if (!arm) return { task, source: own };
  const bare = { ...task, arm_files: undefined };
  const { source, changed } = await cached(armSources, JSON.stringify([own.id, arm]), () =>
    withArmFiles(own, arm, listings.of(bare).paths),
  );
  const isRead = prepare?.cache_key ? namedBy(prepare.cache_key) : (path: string) => !isForAgent(path, host.registry);
  return changed.some(isRead) ? { task, source } : { task: bare, source: own };
}

/**
 * The result of the task's `prepare`, from the cache or else built now. Undefined for a task that has none.
 * @throws with the command's output when it fails
 */
export async function preparedFor(host: Host, task: ResolvedTask, signal?: AbortSignal): Promise<Prepared | undefined> {
  if (!task.prepare) return undefined;
  const wanted = await wantedBy(host, task);
  const { results } = knownOf(host);
  const id = `${wanted.key} ${wanted.source.id}`;
  // Another trial's search may have been cancelled, and a user may have deleted the cache since.
  const earlier = await results.get(id)?.catch(() => undefined);
  const hadArmFiles = Boolean(wanted.task.arm_files);
  if (earlier && existsSync(earlier.dir)) {
    markInUse(earlier);
    return { ...earlier, hadArmFiles };
  }
  const result = findOrBuild(host, wanted, signal);
  results.set(id, result);
  return { ...(await result), hadArmFiles };
}

function findOrBuild(host: Host, wanted: Wanted, signal: AbortSignal | undefined): Promise<Prepared> {
  const dir = keyDir(host.env, wanted.key);
  const { failures } = knownOf(host);
  const own = buildDir(dir, wanted.source.id);

  async function buildFor({ task, source }: Wanted): Promise<Build> {
    const place = buildDir(dir, source.id);
    if (failures.has(place)) throw failures.get(place);
    host.onProgress?.(`Preparing ${task.id}: ${preview(task.prepare?.run.join(' ') ?? '', COMMAND_SHOWN)}`);
    try {
      return await storeBuild(place, (partial) => build(host, task, { source, dir: partial, signal }));
    } catch (error) {
      if (!signal?.aborted) failures.set(place, error);
      throw error;
    }
  }

  async function find(): Promise<Build> {
    const builds = buildsIn(dir);
    const exact = builds.find((stored) => stored.dir === own);
    if (exact) return exact;
    for (const stored of builds) if (await suits(stored, wanted)) return stored;
    const first = await firstOf(host, wanted);
    const isBuilt = builds.some((stored) => stored.dir === buildDir(dir, first.source.id));
    const shared = isBuilt ? undefined : await buildFor(first);
    return shared && (shared.dir === own || (await suits(shared, wanted))) ? shared : buildFor(wanted);
  }

  return withKey(dir, signal, async () => {
    const found = await find();
    markInUse(found);
    return { ...found, ownFiles: found.dir === own ? undefined : [...wanted.source.files.keys()] };
  });
}

/**
 * Whether a task may start from what was built in another task's workspace. That must not be a later commit, of which
 * the command may have left a copy, and the two must agree on every path that the command changed.
 */
async function suits({ commit, expects }: Build, { task, source }: Wanted): Promise<boolean> {
  const { git } = task.workspace;
  if (expects.some(([path, was]) => source.at(path) !== was)) return false;
  return !git || (commit !== undefined && (await isAncestor(git, commit)));
}

async function isAncestor({ gitDir, commit }: ResolvedGit, earlier: string): Promise<boolean> {
  const { exitCode } = await runGit(gitDir, [`--git-dir=${gitDir}`, 'merge-base', '--is-ancestor', earlier, commit]);
  return exitCode === 0;
}

/** The one whose workspace to build in, among the host's tasks with the same key: the oldest, so that all can share. */
async function firstOf(host: Host, wanted: Wanted): Promise<Wanted> {
  const { prepare, workspace } = wanted.task;
  if (!prepare?.cache_key) return wanted;
  let first = wanted;
  for (const task of host.tasks) {
    const [theirs, earliest] = [task.workspace.git, first.task.workspace.git];
    if (!task.prepare?.cache_key || theirs?.gitDir !== workspace.git?.gitDir) continue;
    const other = await wantedBy(host, task);
    if (other.key !== wanted.key) continue;
    if (!theirs || !earliest) return other;
    if (theirs.commit !== earliest.commit && (await isAncestor(earliest, theirs.commit))) first = other;
  }
  return first;
}
