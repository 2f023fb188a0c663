import { randomUUID } from 'node:crypto';
import { Worker } from 'bullmq';
import { openQueue, removeQueue } from '../redis/job-queue.js';
import type { Link } from '../redis/link.js';
import { PREFIX, type TrialJob, trialJobSchema } from '../redis/protocol.js';

/** Takes jobs from several queues in turn. BullMQ's own loop would apply the concurrency limit to each queue. */
export class JobReader {
  /** By queue name. The queue that last gave a job is at the end. */
  private readonly readers = new Map<string, Worker>();

  constructor(
    private readonly link: Link,
    private readonly leaseMs: number,
  ) {}

  /** Sets the queues to read. A queue that drops out of the list has no coordinator, and is deleted. */
  async setQueues(queueNames: readonly string[]): Promise<void> {
    for (const [name, reader] of this.readers) {
      if (queueNames.includes(name)) continue;
      this.readers.delete(name);
      await reader.close(true);
      await removeQueue(openQueue(this.link, name, { toRemove: true }));
    }
    for (const name of queueNames) {
      if (this.readers.has(name)) continue;
      const times = { lockDuration: this.leaseMs, stalledInterval: this.leaseMs };
      const reader = new Worker(name, null, { connection: this.link.commands, prefix: PREFIX, ...times });
      // The failed command rejects with the same error.
      reader.on('error', () => {});
      this.readers.set(name, reader);
      // Requeues the job of a worker that died before it took the lease.
      await reader.startStalledCheckTimer();
    }
  }

  /** Passes the next job to `accept`, then completes it in BullMQ. False when every queue is empty. */
  async takeNext(accept: (data: TrialJob) => Promise<void>): Promise<boolean> {
    for (const [name, reader] of [...this.readers]) {
      const token = randomUUID();
      const job = await reader.getNextJob(token, { block: false });
      if (!job) continue;
      this.readers.delete(name);
      this.readers.set(name, reader);
      const data = trialJobSchema.safeParse(job.data).data;
      if (data) await accept(data);
      // This fails if the job's lock or its queue is gone. The attempt's lease depends on neither.
      await job.moveToCompleted(null, token, false).catch(() => {});
      return true;
    }
    return false;
  }

  async close(): Promise<void> {
    await Promise.all([...this.readers.values()].map((reader) => reader.close(true)));
    this.readers.clear();
  }
}
