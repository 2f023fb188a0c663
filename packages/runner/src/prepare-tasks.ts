import { messageOf } from '@bench/core/system';
import { type Host, preparedFor, removeLeftovers } from '@bench/core/trial';
import { runPool } from './pool.js';

export interface PrepareFailure {
  /** With the command's output. */
  message: string;
  taskIds: string[];
}

/** Runs each `prepare` that is not in the cache. The trials of a task whose command failed will be errors. */
export async function prepareTasks(
  host: Host,
  { concurrency, signal }: { concurrency: number; signal: AbortSignal },
): Promise<PrepareFailure[]> {
  const tasks = host.tasks.filter(({ prepare }) => prepare);
  if (tasks.length === 0) return [];
  await removeLeftovers(host.workspacesDir);
  const failures = new Map<string, Set<string>>();
  await runPool(tasks.values(), { size: concurrency, signal }, async (task, signal) => {
    await preparedFor(host, task, signal).catch((error: unknown) => {
      const message = messageOf(error);
      if (!signal.aborted) failures.set(message, (failures.get(message) ?? new Set()).add(task.id));
    });
  });
  return [...failures].map(([message, ids]) => ({ message, taskIds: [...ids] }));
}
