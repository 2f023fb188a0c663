import { Queue } from 'bullmq';
import type { Link } from './link.js';
import { PREFIX, type TrialJob } from './protocol.js';

/** BullMQ writes a lane's settings some time after it is opened, which for one that is being removed would be too late. */
export function openQueue({ commands }: Link, name: string, { toRemove = false } = {}): Queue<TrialJob> {
  const queue = new Queue<TrialJob>(name, {
    connection: commands,
    prefix: PREFIX,
    skipMetasUpdate: toRemove,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    // Nothing reads BullMQ's events.
    streams: { events: { maxLen: 100 } },
  });
  // The command that failed reports it too.
  return queue.on('error', () => {});
}

/** BullMQ's keys do not expire. A coordinator that turns out to be alive adds its jobs again. */
export async function removeQueue(queue: Queue<TrialJob>): Promise<void> {
  // It fails when the other side is removing it too.
  await queue.obliterate({ force: true }).catch(() => {});
  await queue.close();
}
