import { readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { BenchError } from '../../system/errors.js';
import { hasDied, isLocal, ownerTag } from '../../system/files/owner.js';

const HEARTBEAT_MS = 10_000;
const STALE_AFTER_MS = 60_000;
const PREFIX = '.lock-';
const TRIES = 4;

export function withRunLock<Result>(runDir: string, work: () => Promise<Result>): Promise<Result> {
  return withFolderLock(runDir, TRIES, work);
}

/**
 * Lets one process at a time write to a folder, trying some 20 times a second. Each process creates its own lock file,
 * then looks for others, so no lock is ever taken over. A lock file is empty, so it fits on a full disk.
 */
export async function withFolderLock<Result>(
  dir: string,
  maxTries: number,
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const lockFile = join(dir, PREFIX + ownerTag());
  for (let tries = 1; ; tries++) {
    writeFileSync(lockFile, '');
    const holder = otherHolder(dir);
    if (!holder) break;
    rmSync(lockFile);
    if (tries === maxTries) throw new BenchError(`${dir} is in use by ${holder}. Wait for it to end, or stop it.`);
    // Two processes that tried at the same moment have both backed off, so wait for a random time.
    await setTimeout(Math.random() * 100, undefined, { signal });
  }
  const heartbeat = setInterval(() => utimes(lockFile, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(lockFile, { force: true });
  }
}

/** Whether another process holds a folder's lock. It changes nothing. */
export function isLocked(dir: string): boolean {
  return othersLocks(dir).some((name) => holderOf(dir, name) !== undefined);
}

function otherHolder(dir: string): string | undefined {
  for (const name of othersLocks(dir)) {
    const holder = holderOf(dir, name);
    if (holder) return holder;
    rmSync(join(dir, name), { force: true });
  }
  return undefined;
}

function othersLocks(dir: string): string[] {
  return readdirSync(dir).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + ownerTag());
}

/** Undefined when the process that made the lock file has ended. */
function holderOf(dir: string, name: string): string | undefined {
  const owner = name.slice(PREFIX.length);
  if (isLocal(owner)) return hasDied(owner) ? undefined : `another bench (process ${owner.split('-')[1]})`;
  const age = Date.now() - (statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  return age < STALE_AFTER_MS
    ? 'a bench on another machine or in another container, which was alive less than a minute ago'
    : undefined;
}
