import { setTimeout as sleep } from 'node:timers/promises';
import { orUndefined } from '../errors.js';
import { markedProcesses, type Origin } from './marks.js';

export const TERMINATE_GRACE_MS = 3000;
const MAX_KILL_ROUNDS = 500;

/** Returns false when the signal could not be sent, as to a process that has gone. A negative id is a group. */
export function signalProcess(pid: number, signal: NodeJS.Signals): boolean {
  return orUndefined(() => process.kill(pid, signal)) ?? false;
}

/**
 * Kills every process that has the mark. Killing the process group is not enough: harnesses start their shells in new
 * sessions, and agents call `setsid`.
 */
export async function killMarked(mark: string, origin?: Origin): Promise<void> {
  for (let round = 0; round < MAX_KILL_ROUNDS; round++) {
    const pids = markedProcesses(mark, origin);
    if (pids.length === 0) return;
    for (const pid of pids) signalProcess(pid, 'SIGKILL');
    await sleep(10);
  }
  throw new Error(`processes of the trial would not end: ${markedProcesses(mark).join(', ')}`);
}
