// Finds a trial's processes, even after they change session or parent. Each process inherits a mark: a number stored in
// an environment variable and, where util-linux's prlimit is installed, as its limit on file locks. Linux has ignored
// that limit since 2.4, and it survives `env -i`.

import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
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

/** The ids of all processes on the machine at one moment. */
export interface ProcessList {
  at: number;
  pids: ReadonlySet<number>;
}

/** No process id is reused within this time, because Linux first goes through all other ids. */
const NO_PID_REUSE_MS = 1000;
let latest: ProcessList | undefined;

/** The list that the last call of `markedProcesses` read. */
export const latestProcessList = (): ProcessList | undefined => latest;

/**
 * The living processes whose mark is, or starts with, the given one.
 * @param before a list taken before the mark was created; while it is recent, its processes need not be read
 */
export function markedProcesses(mark: string, before?: ProcessList): number[] {
  if (process.platform === 'darwin') return markedOnMac(mark);
  const limit = new RegExp(`^Max file locks +${mark}`, 'm');
  const isMarked = (pid: number): boolean =>
    limit.test(procFile(pid, 'limits')) ? !isZombie(pid) : procFile(pid, 'environ').includes(`${VARIABLE}=${mark}`);
  const at = performance.now();
  const pids = processIds();
  latest = { at, pids: new Set(pids) };
  const older = before && performance.now() - before.at < NO_PID_REUSE_MS ? before.pids : undefined;
  return pids.filter((pid) => !older?.has(pid) && isMarked(pid));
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
