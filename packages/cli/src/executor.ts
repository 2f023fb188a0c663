import type { Executor, RunObserver } from '@bench/runner';
import manifest from '../package.json' with { type: 'json' };
import type { PreparedRun } from './prepare.js';
import { type QueueFlags, STALL_SECONDS, WAIT_SECONDS } from './queue-flags.js';

/** Gives `work` the queue's coordinator, or nothing for a run on this machine. */
export async function withExecutor<Result>(
  { queue, plan, host, project }: PreparedRun,
  { stallSeconds = STALL_SECONDS, waitSeconds = WAIT_SECONDS }: QueueFlags,
  observer: RunObserver,
  work: (executor?: Executor) => Promise<Result>,
): Promise<Result> {
  if (!queue) return work();
  const { Coordinator, Link, packShipment } = await import('@bench/queue');
  const link = await Link.open(queue);
  try {
    const shipment = await packShipment(plan.tasks, host, project);
    const coordinator = new Coordinator(link, {
      host,
      shipment,
      version: manifest.version,
      leaseMs: stallSeconds * 1000,
      waitMs: waitSeconds * 1000,
      warn: (message) => observer.warning?.(message),
    });
    return await work(coordinator).finally(() => {
      shipment.close();
      return coordinator.close();
    });
  } finally {
    link.close();
  }
}
