import { type Executor, localExecutor, type RunObserver } from '@bench/runner';
import manifest from '../../../package.json' with { type: 'json' };
import { type QueueFlags, STALL_SECONDS, WAIT_SECONDS } from '../../flags/queue.js';
import type { PreparedRun } from '../../runs/prepare.js';

/** Gives `work` the queue's coordinator, or else the executor for this machine. */
export async function withExecutor<Result>(
  { queue, host, plan, context, project }: PreparedRun,
  { stallSeconds = STALL_SECONDS, waitSeconds = WAIT_SECONDS }: QueueFlags,
  observer: RunObserver,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  if (host) return work(await localExecutor(host));
  const { Coordinator, Link, packPlan } = await import('@bench/queue');
  const link = await Link.open(queue);
  try {
    const packedPlan = await packPlan(plan.tasks, context, project);
    const coordinator = new Coordinator(link, {
      context,
      packedPlan,
      version: manifest.version,
      leaseMs: stallSeconds * 1000,
      waitMs: waitSeconds * 1000,
      warn: (message) => observer.warning?.(message),
    });
    return await work(coordinator).finally(() => {
      packedPlan.close();
      return coordinator.close();
    });
  } finally {
    link.close();
  }
}
