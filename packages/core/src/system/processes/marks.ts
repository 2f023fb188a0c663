// Finds a trial's processes, even after they change session or parent. Each process inherits a mark: a number stored in
// an environment variable and, where util-linux's prlimit is installed, as its limit on file locks. Linux has ignored
// that limit since 2.4, and it survives `env -i`.

import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { orUndefined } from '../errors.js';
import { procFile } from '../files/proc.js';

const VARIABLE = 'BENCH_PROCESS';
const PRLIMIT = ['/usr/bin/prlimit', '/bin/prlimit'].find(existsSync);

/** The start of every mark of this bench process. With the counter appended, a mark fits in 63 bits. */
export const MARK_PREFIX = String(randomInt(1e10, 9e10));
let markCount = 0;

export function newMark(): string {
  return MARK_PREFIX + String(++markCount % 1e8).padStart(8, '0');
}

export function markVariable(mark: string): Record<string, string> {
  return { [VARIABLE]: mark };
}

/** The arguments to put before a command, so that it starts with the mark as its limit on file locks. */
export function markingCommand(mark: string): string[] {
  return PRLIMIT ? [PRLIMIT, `--locks=${mark}:`, '--'] : [];
}

/** The same for a shell that runs anyway, which saves a program's start. dash names the limit -w, and bash -x. */
export function markingScript(mark: string): string {
  return `{ ulimit -S -w ${mark} || ulimit -S -x ${mark}; } 2>&-`;
}

/** The first process that had a mark. */
export interface Origin {
  pid: number;
  /** By `performance.now()`, from before it was started. */
  at: number;
}

/** The living processes whose mark is, or starts with, the given one. With `origin`, fewer need to be read. */
export function markedProcesses(mark: string, origin?: Origin): number[] {
  if (process.platform === 'darwin') return markedOnMac(mark);
  const limit = new RegExp(`^Max file locks +${mark}`, 'm');
  const isMarked = (pid: number): boolean =>
    limit.test(procFile(pid, 'limits')) ? !isZombie(pid) : procFile(pid, 'environ').includes(`${VARIABLE}=${mark}`);
  return ((origin && idsGivenSince(origin)) ?? processIds()).filter(isMarked);
}

/** Linux counts its ids up, and takes longer than this to go through all of them. */
const NO_PID_REUSE_MS = 1000;
/** Past this many, it is quicker to list /proc. */
const MAX_RECENT_IDS = 100;

/** The living processes and threads that are no older than `origin`. Undefined when their ids cannot be told. */
function idsGivenSince({ pid, at }: Origin): number[] | undefined {
  const last = Number(orUndefined(() => readFileSync('/proc/sys/kernel/ns_last_pid', 'utf8')));
  const count = last - pid + 1;
  if (!(count > 0 && count <= MAX_RECENT_IDS) || performance.now() - at > NO_PID_REUSE_MS) return undefined;
  return Array.from({ length: count }, (_, step) => pid + step).filter((id) => existsSync(`/proc/${id}`));
}

/** On Linux alone. */
export function processIds(): number[] {
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0);
}

/** A zombie has exited but has not been reaped. A container's first process may never reap it. */
function isZombie(pid: number): boolean {
  const status = procFile(pid, 'status');
  return /^State:\s+Z/m.test(status) && /^Threads:\s+1$/m.test(status);
}

function markedOnMac(mark: string): number[] {
  const options = { encoding: 'latin1', maxBuffer: Number.POSITIVE_INFINITY } as const;
  return execFileSync('/bin/ps', ['-A', '-E', '-ww', '-o', 'pid=,command='], options)
    .split('\n')
    .filter((line) => line.includes(` ${VARIABLE}=${mark}`))
    .map((line) => Number.parseInt(line, 10));
}
