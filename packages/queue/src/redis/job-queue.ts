import { Queue } from 'bullmq';
import type { Link } from './link.js';
import { PREFIX, type TrialJob } from './protocol.js';

/** `toRemove` skips BullMQ's delayed write of the queue's settings, which could land after the removal. */
export function openQueue({ commands }: Link, name: string, { toRemove = false } = {}): Queue<TrialJob> {
  const queue = new Queue<TrialJob>(name, {
    connection: commands,
    prefix: PREFIX,
    skipMetasUpdate: toRemove,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    // Nothing reads BullMQ's events.
    streams: { events: { maxLen: 100 } },
  });
  // The failed command rejects with the same error.
  return queue.on('error', () => {});
}

/** Deletes a queue, since BullMQ's keys never expire. If its coordinator is still alive, it adds its jobs again. */
export async function removeQueue(queue: Queue<TrialJob>): Promise<void> {
  // This fails when another process is removing the same queue.
  await queue.obliterate({ force: true }).catch(() => {});
  await queue.close();
}
