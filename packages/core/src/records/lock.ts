import { readdirSync, readFileSync, readlinkSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { BenchError, systemCode } from '../errors.js';
import { sha256 } from './digest.js';

const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 60_000;
const CLAIM = /^\.lock-(\w+)-(\d+)-(\d*)$/;
const TRIES = 4;

/**
 * Lets one process at a time write to a run. Each leaves a claim and then looks for others, so no claim is ever
 * taken over. A claim is an empty file, which fits on a full disk.
 */
export async function withRunLock<Result>(runDir: string, work: () => Promise<Result>): Promise<Result> {
  const name = `.lock-${machine()}-${process.pid}-${startOf(process.pid) ?? ''}`;
  const claim = join(runDir, name);
  for (let tries = 1; ; tries++) {
    writeFileSync(claim, '');
    const holder = otherHolder(runDir, name);
    if (!holder) break;
    rmSync(claim);
    if (tries === TRIES) throw new BenchError(`${runDir} is in use by ${holder}. Wait for it to end, or stop it.`);
    // Two that came at the same moment have both stepped back.
    await setTimeout(Math.random() * 100);
  }
  const heartbeat = setInterval(() => utimes(claim, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(claim, { force: true });
  }
}

function otherHolder(runDir: string, own: string): string | undefined {
  for (const name of readdirSync(runDir)) {
    const [, where, pid, start] = CLAIM.exec(name) ?? [];
    if (!where || name === own) continue;
    const claim = join(runDir, name);
    if (where === machine()) {
      if (start ? startOf(Number(pid)) === start : exists(Number(pid))) return `another bench (process ${pid})`;
    } else if (Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0) < SILENCE_MS) {
      return 'a bench on another machine or in another container, which was alive less than a minute ago';
    }
    rmSync(claim, { force: true });
  }
  return undefined;
}

/** Stands for the place within which a process id means something. */
function machine(): string {
  return sha256(`${hostname()} ${fromProc(() => readlinkSync('/proc/self/ns/pid'))}`).slice(0, 12);
}

/** When a living process began, which tells it from a later one with the same id. */
function startOf(pid: number): string | undefined {
  const stat = fromProc(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields?.[0] === 'Z' ? undefined : fields?.[19];
}

function fromProc(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}
