import type { ResolvedTask } from '@bench/core/plan';
import { checkTask, type Host, removeLeftovers, type TaskCheck } from '@bench/core/trial';
import { runPool } from './pool.js';

/** Runs `bench check` on each task. Results keep the tasks' order, and an interrupted check is left out. */
export async function checkTasks(
  tasks: readonly { host: Host; task: ResolvedTask }[],
  options: { concurrency: number; trials?: number; signal?: AbortSignal; observer(check: TaskCheck): void },
): Promise<TaskCheck[]> {
  for (const dir of new Set(tasks.map(({ host }) => host.workspacesDir))) await removeLeftovers(dir);
  const checks: TaskCheck[] = [];
  const pool = { size: options.concurrency, signal: options.signal };
  await runPool(tasks.entries(), pool, async ([index, { host, task }], signal) => {
    const check = await checkTask(host, task, { trials: options.trials, signal });
    if (signal.aborted) return;
    checks[index] = check;
    options.observer(check);
  });
  return checks.filter(Boolean);
}
