import { randomUUID } from 'node:crypto';
import { Queue, QueueEvents } from 'bullmq';
import type { Server } from './connect.js';
import type { Line, Request } from './protocol.js';

export type Reply = { value: unknown } | { thrown: string };

/**
 * Sends the packet and waits for the worker. Undefined when `stop` came first.
 * @throws when the server or the job is lost, or the queue has no worker
 */
export async function exchange(
  { redis, address }: Server,
  { options, packet }: Request,
  stop: AbortSignal,
  print: (line: Line) => void,
): Promise<Reply | undefined> {
  const { queue: name, prefix, worker_wait_seconds } = options;
  // Not the trial's id: a healed trial sends another job, and must not get the reply to its first.
  const id = `bench-${randomUUID()}`;
  // `skipMetasUpdate` leaves the settings of the user's queue unchanged.
  const queue = new Queue(name, { connection: redis, prefix, skipMetasUpdate: true });
  const stream = queue.toKey('events');
  // Listens from the stream's current end, since a quick worker may reply before the listener has connected.
  const [last] = await redis.xrevrange(stream, '+', '-', 'COUNT', 1);
  const events = new QueueEvents(name, { connection: redis, prefix, lastEventId: last?.[0] ?? '0-0' });
  // A lost connection is reported below, after the last attempt to reconnect.
  queue.on('error', () => {});
  events.on('error', () => {});
  if (stop.aborted) return undefined;

  let taken = false;
  const ending = new Promise<Reply | Error | undefined>((end) => {
    stop.addEventListener('abort', () => end(undefined));
    redis.on('end', () => end(new Error(`lost the connection to the queue's server at ${address}`)));
    events.on('active', ({ jobId }) => {
      if (jobId !== id) return;
      taken = true;
      print({ type: 'taken', job: id });
    });
    events.on('completed', ({ jobId, returnvalue }, eventId) => {
      if (jobId !== id) return;
      // The event is deleted, since it holds the whole reply and the stream keeps thousands of events.
      const finish = (): void => end({ value: returnvalue });
      redis.xdel(stream, eventId).then(finish, finish);
    });
    events.on('failed', ({ jobId, failedReason }) => jobId === id && end({ thrown: failedReason ?? '' }));
    events.on(
      'removed',
      ({ jobId }) => jobId === id && end(new Error(`something else removed the job from "${name}"`)),
    );
    setInterval(async () => {
      // A hosted server may not list its clients, and then only the timeout ends the wait.
      if ((await queue.getWorkersCount().catch(() => undefined)) !== 0 || taken) return;
      end(new Error(`no worker reads the queue "${name}" at ${address} after ${worker_wait_seconds} s: start yours`));
    }, worker_wait_seconds * 1000);
  });

  // The server drops a finished job by itself, so one that is finished late is not left behind.
  const settings = { jobId: id, priority: packet.priority, removeOnComplete: true, removeOnFail: true };
  const job = await queue.add(packet.intent, packet, settings);
  print({ type: 'sent', job: id });
  const ended = await ending;
  if (ended && !(ended instanceof Error)) return ended;

  if (redis.status === 'ready') {
    // BullMQ cannot remove an active job, so it is marked as withdrawn. That fails only if it has just finished.
    if (!(await queue.remove(id))) await job.updateData({ ...packet, withdrawn: true }).catch(() => {});
    print({ type: 'withdrawn', job: id });
  }
  if (ended) throw ended;
  return undefined;
}
