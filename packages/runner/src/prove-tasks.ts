import { type Host, proveTask, type ResolvedTask, removeLeftovers, type TaskProof } from '@bench/core/internal';
import { runPool } from './pool.js';

/** The proofs in the order of the tasks. One that an interrupt cut short is left out. */
export async function proveTasks(
  tasks: readonly { host: Host; task: ResolvedTask }[],
  options: { concurrency: number; signal?: AbortSignal; observer(proof: TaskProof): void },
): Promise<TaskProof[]> {
  for (const dir of new Set(tasks.map(({ host }) => host.workspacesDir))) await removeLeftovers(dir);
  const proofs: TaskProof[] = [];
  const pool = { size: options.concurrency, signal: options.signal };
  await runPool(tasks.entries(), pool, async ([index, { host, task }], signal) => {
    const proof = await proveTask(host, task, signal);
    if (signal.aborted) return;
    proofs[index] = proof;
    options.observer(proof);
  });
  return proofs.filter(Boolean);
}
