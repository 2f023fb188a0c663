// The cache of what `prepare` left. It has a folder for each key, and in that one for each workspace that was built.
import { mkdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withFolderLock } from '../../records/store/lock.js';
import { type PreparedRecord, preparedSchema } from '../../spec/stored/prepared.js';
import { BenchError, orUndefined } from '../../system/errors.js';
import { cacheDir } from '../../system/files/cache-dir.js';
import { removeFolder } from '../../system/files/folders.js';
import { hasDied, isLocal, ownerTag } from '../../system/files/owner.js';
import { namesIn, statOf } from '../../system/files/paths.js';
import type { Environment } from '../../system/processes/program.js';

const RECORD = 'prepared.json';
const PARTIAL = '.partial';
const USER = '.user-';
const NAME_LENGTH = 20;
/** How long a bench on another machine or in another container counts as a user after its latest trial began. */
const FOREIGN_USE_MS = 24 * 3_600_000;

export interface Build extends PreparedRecord {
  dir: string;
}

export function keyDir(env: Environment, key: string): string {
  return join(cacheDir(env), 'prepared', key.slice(0, NAME_LENGTH));
}

export function buildDir(dir: string, sourceId: string): string {
  return join(dir, sourceId.slice(0, NAME_LENGTH));
}

export function buildsIn(dir: string): Build[] {
  return namesIn(dir)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => {
      const record = orUndefined(() => preparedSchema.parse(JSON.parse(readFileSync(join(dir, name, RECORD), 'utf8'))));
      return record ? { ...record, dir: join(dir, name) } : [];
    });
}

const turns = new Map<string, Promise<unknown>>();

/** Runs `work` while nothing else, in this process or another, builds or clears under the key. */
export function withKey<Result>(
  dir: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const result = (turns.get(dir) ?? Promise.resolve()).then(() => {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    return withFolderLock(dir, Number.POSITIVE_INFINITY, work, signal);
  });
  turns.set(
    dir,
    result.catch(() => {}),
  );
  return result;
}

/** Stores a build whole or not at all. The caller holds the key, and `fill` writes the folder that it is given. */
export async function storeBuild(place: string, fill: (dir: string) => Promise<PreparedRecord>): Promise<Build> {
  const partial = join(place, '..', PARTIAL);
  removeFolder(partial);
  try {
    const record = await fill(partial);
    writeFileSync(join(partial, RECORD), JSON.stringify(record));
    removeFolder(place);
    renameSync(partial, place);
    return { ...record, dir: place };
  } finally {
    removeFolder(partial);
  }
}

const marks = new Set<string>();

/** Records that this process has trials that start from the build, so that it is not cleared under them. */
export function markInUse({ dir }: Build): void {
  const mark = join(dir, USER + ownerTag());
  writeFileSync(mark, '');
  utimesSync(join(dir, RECORD), new Date(), new Date());
  if (marks.size === 0) {
    process.once('exit', () => {
      for (const file of marks) orUndefined(() => rmSync(file));
    });
  }
  marks.add(mark);
}

function isInUse({ dir }: Build): boolean {
  return namesIn(dir).some((name) => {
    const owner = name.slice(USER.length);
    if (!name.startsWith(USER)) return false;
    return isLocal(owner) ? !hasDied(owner) : Date.now() - (statOf(join(dir, name))?.mtimeMs ?? 0) < FOREIGN_USE_MS;
  });
}

export interface CachedBuild extends Pick<Build, 'dir' | 'run' | 'task' | 'bytes'> {
  last_used: string;
}

function keyDirs(env: Environment): string[] {
  const top = join(cacheDir(env), 'prepared');
  return namesIn(top).map((name) => join(top, name));
}

function describe({ dir, run, task, bytes }: Build): CachedBuild {
  return { dir, run, task, bytes, last_used: new Date(statOf(join(dir, RECORD))?.mtimeMs ?? 0).toISOString() };
}

/** The most recently used come first. */
export function listCache(env: Environment): CachedBuild[] {
  const builds = keyDirs(env).flatMap(buildsIn).map(describe);
  return builds.sort((one, other) => other.last_used.localeCompare(one.last_used));
}

/** Empties the cache, except for what a running bench is using or building. Returns the builds that it removed. */
export async function clearCache(env: Environment): Promise<CachedBuild[]> {
  const removed: CachedBuild[] = [];
  removeFolder(join(cacheDir(env), 'controls'));
  for (const dir of keyDirs(env)) {
    const clear = async (): Promise<void> => {
      removeFolder(join(dir, PARTIAL));
      for (const build of buildsIn(dir).filter((build) => !isInUse(build))) {
        removed.push(describe(build));
        // Renamed first, so that a kill leaves no build that lacks some of its files.
        renameSync(build.dir, join(dir, PARTIAL));
        removeFolder(join(dir, PARTIAL));
      }
    };
    await withFolderLock(dir, 4, clear).catch((error: unknown) => {
      if (!(error instanceof BenchError)) throw error;
    });
  }
  return removed;
}
