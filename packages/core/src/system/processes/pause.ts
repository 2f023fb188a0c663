import { setTimeout as sleep } from 'node:timers/promises';
import { procStat } from '../files/proc.js';
import { signalProcess } from './descendants.js';
import { markedProcesses, processIds } from './marks.js';

const MAX_ROUNDS = 500;
/** One that waits in the kernel counts too: it stops on its return, and may be waiting for a stopped child. */
const NOT_RUNNING = /^[TtDZX]?$/;

/** A process and its descendants, parents first, and then those that have left it but have its mark. */
function familyOf(pid: number, mark: string): Set<number> {
  const parents = process.platform === 'linux' ? processIds().map((id) => [id, Number(procStat(id)[1])] as const) : [];
  const family = new Set([pid]);
  for (const member of family) for (const [id, parent] of parents) if (parent === member) family.add(id);
  return new Set([...family, ...markedProcesses(mark)]);
}

/**
 * Stops a trial's process with all that it started.
 * @returns a function that lets them go on
 */
export async function pauseFamily(pid: number, mark: string): Promise<() => void> {
  const stopped = new Set<number>();
  // Children go on first, so that no shell sees its job stopped.
  const resume = (): void => {
    for (const id of [...stopped].reverse()) signalProcess(id, 'SIGCONT');
  };
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const running = [...familyOf(pid, mark)].filter(
      (id) => !stopped.has(id) || !NOT_RUNNING.test(procStat(id)[0] ?? ''),
    );
    if (running.length === 0) return resume;
    for (const id of running) {
      stopped.add(id);
      signalProcess(id, 'SIGSTOP');
    }
    await sleep(2);
  }
  resume();
  throw new Error('processes of the trial would not pause');
}
