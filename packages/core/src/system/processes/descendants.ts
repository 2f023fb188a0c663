import { setTimeout as sleep } from 'node:timers/promises';
import { markedProcesses, type ProcessList } from './marks.js';

export const TERMINATE_GRACE_MS = 3000;
const MAX_KILL_ROUNDS = 500;

/** False when nothing was there to signal. A negative id names a process group. */
export function signalProcess(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/**
 * Ends each process that bears the mark. A process group is not enough: harnesses give their shells a session of
 * their own, and agents call `setsid`.
 */
export async function killMarked(mark: string, before?: ProcessList): Promise<void> {
  for (let round = 0; round < MAX_KILL_ROUNDS; round++) {
    const pids = markedProcesses(mark, before);
    if (pids.length === 0) return;
    for (const pid of pids) signalProcess(pid, 'SIGKILL');
    await sleep(10);
  }
  throw new Error(`processes of the trial would not end: ${markedProcesses(mark).join(', ')}`);
}
