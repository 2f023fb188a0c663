// What a coordinator and its workers tell each other.

import { randomUUID } from 'node:crypto';
import { HOP_KINDS, recordedEventSchema } from '@bench/core/records';
import { z } from '@bench/core/spi';
import { orUndefined } from '@bench/core/system';

/** The prefix of every key and channel. */
export const PREFIX = 'bench';

/** How long files and uncollected evidence stay on the server. */
export const RETENTION_MS = 24 * 60 * 60 * 1000;

/** Tells workers that a job was added (`job`), or that a run's status has changed (`card`). */
export const WORKERS_CHANNEL = `${PREFIX}:calls`;
export type WorkerNotice = 'job' | 'card';

export const runChannelOf = (run: string): string => `${PREFIX}:notes:${run}`;

/** A BullMQ queue, for the workers that have all of `harnesses` and are not in `except`. */
const queueSpecSchema = z.object({ name: z.string(), harnesses: z.array(z.string()), except: z.array(z.string()) });

export type QueueSpec = z.output<typeof queueSpecSchema>;

export const runStatusSchema = z.object({
  /** The id of the coordinator's session, which is new each time that the run is started or resumed. */
  sitting: z.string(),
  /** The run's job queues. Their names start with `lane-`. */
  lanes: z.array(queueSpecSchema),
  /** The run has a budget. Only a coordinator that receives all of a trial's charges can enforce it. */
  metered: z.boolean(),
  cancelled: z.boolean(),
});

export type RunStatus = z.output<typeof runStatusSchema>;

export const workerStatusSchema = z.object({
  harnesses: z.array(z.string()),
  /** By harness, for those that tell theirs. */
  versions: z.record(z.string(), z.string()).optional(),
});

export type WorkerStatus = z.output<typeof workerStatusSchema>;

export function serves(worker: string, { harnesses }: WorkerStatus, spec: QueueSpec): boolean {
  return !spec.except.includes(worker) && spec.harnesses.every((name) => harnesses.includes(name));
}

/** The data of a BullMQ job. `sitting` is the coordinator's session id, and `parcel` is the packed task's id. */
export const trialJobSchema = z.object({
  attempt: z.string(),
  run: z.string(),
  sitting: z.string(),
  metered: z.boolean(),
  parcel: z.string(),
  number: z.int(),
  /** `TASK/ARM/N` */
  label: z.string(),
});

export type TrialJob = z.output<typeof trialJobSchema>;

/** A holder names one lease: the worker's name, and an id that is new each time that it takes an attempt. */
export const newHolder = (worker: string): string => `${worker}/${randomUUID()}`;
export const workerOf = (holder: string): string => holder.slice(0, holder.lastIndexOf('/'));

export const replySchema = z.discriminatedUnion('kind', [
  /** The evidence is stored under the holder's name. */
  z.object({ kind: z.literal('finished') }),
  /** This worker cannot run the task, and another may. */
  z.object({ kind: z.literal('declined'), reason: z.string() }),
  /** The server no longer has the task's files. */
  z.object({ kind: z.literal('unsupplied') }),
]);

export type Reply = z.output<typeof replySchema>;

const progressSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('event'), event: recordedEventSchema }),
  z.object({ kind: z.literal('hop'), number: z.int(), hopKind: z.enum(HOP_KINDS) }),
  z.object({
    kind: z.literal('charge'),
    charge: z.object({ by: z.enum(['agent', 'judge', 'user']), usd: z.number().nullable() }),
  }),
]);

export type Progress = z.output<typeof progressSchema>;

/** Carries progress in `news`, or else says that the attempt's state changed. It may be lost: no record needs it. */
export const attemptMessageSchema = z.object({
  attempt: z.string(),
  holder: z.string(),
  news: progressSchema.optional(),
});

export type AttemptMessage = z.output<typeof attemptMessageSchema>;

/** Undefined unless the text is JSON that matches the schema. */
export function parseJson<Data>(schema: z.ZodType<Data>, text: string | null | undefined): Data | undefined {
  return orUndefined(() => schema.parse(JSON.parse(text ?? '')));
}
