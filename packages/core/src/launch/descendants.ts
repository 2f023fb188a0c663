import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { User } from '../host/user.js';

/** Every process that bench starts for a trial inherits this variable, with a value of its own. */
export const MARKER = 'BENCH_PROCESS';

const SWEEPS = 200;

/** False when nothing was there to signal. A negative id names a process group. */
export function signalProcess(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/**
 * Ends all that a process started. Its group is not enough: harnesses give their shells a session of their own, and
 * agents call `setsid`. Those are found by the marker in their environment.
 */
export async function endDescendants(leader: number, marker: string, user?: User): Promise<void> {
  signalProcess(-leader, 'SIGKILL');
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const pids = markedProcesses(marker, user);
    if (pids.length === 0) return;
    for (const pid of pids) signalProcess(pid, 'SIGKILL');
    await sleep(10);
  }
  throw new Error(`processes of the trial would not end: ${markedProcesses(marker, user).join(', ')}`);
}

function markedProcesses(marker: string, user: User | undefined): number[] {
  if (process.platform !== 'linux') return [];
  if (user) return markedProcessesOf(user, marker);
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0 && environmentOf(pid).includes(`${MARKER}=${marker}\0`));
}

/** In a container, root usually lacks the capability to read another user's environment, so that user looks. */
function markedProcessesOf(user: User, marker: string): number[] {
  const search = ['-c', 'grep -lsF "$0" /proc/[0-9]*/environ', `${MARKER}=${marker}`];
  const { stdout } = spawnSync('/bin/sh', search, { ...user, cwd: '/', env: {}, encoding: 'utf8' });
  return (stdout?.match(/\d+/g) ?? []).map(Number);
}

function environmentOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1');
  } catch {
    return '';
  }
}
