import { randomUUID } from 'node:crypto';
import { Worker } from 'bullmq';
import { openQueue, removeQueue } from '../redis/job-queue.js';
import type { Link } from '../redis/link.js';
import { PREFIX, type TrialJob, trialJobSchema } from '../redis/protocol.js';

/** Takes jobs from several lanes in turn. BullMQ's own loop would fill the worker once for each lane. */
export class JobReader {
  /** By lane, with the one that was served last at the end. */
  private readonly readers = new Map<string, Worker>();

  constructor(
    private readonly link: Link,
    private readonly leaseMs: number,
  ) {}

  /** The lanes that it read and that are not among these have no coordinator any more, and are removed. */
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
      // The command that failed reports it too.
      reader.on('error', () => {});
      this.readers.set(name, reader);
      // For the job of a worker that died before the ledger had it.
      await reader.startStalledCheckTimer();
    }
  }

  /** Offers one ticket to `accept`, and ends its job. False when no lane has one. */
  async takeNext(accept: (data: TrialJob) => Promise<void>): Promise<boolean> {
    for (const [name, reader] of [...this.readers]) {
      const token = randomUUID();
      const job = await reader.getNextJob(token, { block: false });
      if (!job) continue;
      this.readers.delete(name);
      this.readers.set(name, reader);
      const data = trialJobSchema.safeParse(job.data).data;
      if (data) await accept(data);
      // It fails when the lock or the whole lane has gone meanwhile, and the ledger does not need either.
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
