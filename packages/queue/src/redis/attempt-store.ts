// Records which worker holds each attempt, and its reply. BullMQ only delivers a job, and this store takes over from
// there: unlike a job's lock, a lease can be restored on a server that has lost its data, and an attempt's entry
// outlives the coordinator that added the job.

import { z } from '@bench/core/spi';
import type { Redis } from 'ioredis';
import {
  type AttemptMessage,
  PREFIX,
  type Progress,
  parseJson,
  RETENTION_MS,
  type Reply,
  replySchema,
  runChannelOf,
  type TrialJob,
} from './protocol.js';

/** How long a closed entry stays: long enough for the worker to see that it may drop its copy of the evidence. */
const CLOSED_MS = 10 * 60 * 1000;

// In each script, KEYS[1] is the attempt's entry and KEYS[2] is its lease.

const READ = `
local entry = redis.call('HMGET', KEYS[1], 'holder', 'reply', 'closed')
return {entry[1], entry[2], entry[3], redis.call('EXISTS', KEYS[2]), KEYS[3] and redis.call('EXISTS', KEYS[3]) or 0}`;

/**
 * ARGV: holder, lease ms, retention ms, and for a new lease a channel and a message. A new lease is refused unless a
 * coordinator receives that message, so no trial starts while its coordinator is away.
 */
const HOLD = `
local entry = redis.call('HMGET', KEYS[1], 'reply', 'closed')
if entry[1] or entry[2] or (redis.call('GET', KEYS[2]) or ARGV[1]) ~= ARGV[1] then return 0 end
if ARGV[4] and redis.call('PUBLISH', ARGV[4], ARGV[5]) == 0 then return 0 end
redis.call('SET', KEYS[2], ARGV[1], 'PX', ARGV[2])
redis.call('HSET', KEYS[1], 'holder', ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
return 1`;

/** ARGV: holder, reply, retention ms, channel, message. */
const DELIVER = `
local entry = redis.call('HMGET', KEYS[1], 'holder', 'closed')
if entry[2] or (entry[1] or ARGV[1]) ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'holder', ARGV[1], 'reply', ARGV[2])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
redis.call('DEL', KEYS[2])
redis.call('PUBLISH', ARGV[4], ARGV[5])
return 1`;

/** ARGV: retention ms, and 1 to close a collected attempt or 0 to withdraw one that has no lease or reply. */
const CLOSE = `
if ARGV[2] == '0' and redis.call('EXISTS', KEYS[2]) + redis.call('HEXISTS', KEYS[1], 'reply') > 0 then return 0 end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], 'closed', 1)
redis.call('PEXPIRE', KEYS[1], ARGV[1])
return 1`;

const text = z.string().nullable();
const stateSchema = z.tuple([text, text, text, z.number(), z.number()]);

export interface AttemptState {
  /** Who took the lease last. See `newHolder`. */
  holder: string | undefined;
  /** The holder's lease is still in force. */
  held: boolean;
  reply: Reply | undefined;
  /** The attempt was collected or withdrawn, so no worker may take it or reply. */
  closed: boolean;
  /** The attempt's job is in a BullMQ queue. */
  queued: boolean;
}

export class AttemptStore {
  constructor(private readonly redis: Redis) {}

  async read(attempt: string, jobKey?: string): Promise<AttemptState> {
    const keys = [...keysOf(attempt), ...(jobKey ? [jobKey] : [])];
    const [holder, reply, closed, held, queued] = stateSchema.parse(await this.redis.eval(READ, keys.length, keys));
    return {
      holder: holder ?? undefined,
      held: held === 1,
      reply: parseJson(replySchema, reply),
      closed: closed !== null,
      queued: queued === 1,
    };
  }

  take(job: TrialJob, holder: string, leaseMs: number): Promise<boolean> {
    return this.run(HOLD, job.attempt, [holder, leaseMs, RETENTION_MS, ...publishArgs(job, holder)]);
  }

  /** False once another worker holds the attempt, or it has a reply or is closed. */
  renew({ attempt }: TrialJob, holder: string, leaseMs: number): Promise<boolean> {
    return this.run(HOLD, attempt, [holder, leaseMs, RETENTION_MS]);
  }

  /** Stores the reply and ends the lease. False if another worker has taken the attempt, or it is closed. */
  deliver(job: TrialJob, holder: string, reply: Reply): Promise<boolean> {
    const args = [holder, JSON.stringify(reply), RETENTION_MS, ...publishArgs(job, holder)];
    return this.run(DELIVER, job.attempt, args);
  }

  /** Sends progress to the coordinator. A failure is ignored, since no record depends on progress. */
  publish(job: TrialJob, holder: string, progress: Progress): void {
    this.redis.publish(...publishArgs(job, holder, progress)).catch(() => {});
  }

  /** Closes an attempt that no worker is running. False if a worker holds its lease or has replied. */
  withdraw(attempt: string): Promise<boolean> {
    return this.run(CLOSE, attempt, [CLOSED_MS, 0]);
  }

  async markCollected(attempt: string): Promise<void> {
    await this.run(CLOSE, attempt, [CLOSED_MS, 1]);
  }

  async reopen(attempt: string): Promise<void> {
    await this.redis.del(keysOf(attempt));
  }

  private async run(script: string, attempt: string, args: (string | number)[]): Promise<boolean> {
    return (await this.redis.eval(script, 2, ...keysOf(attempt), ...args)) === 1;
  }
}

function keysOf(attempt: string): string[] {
  return [`${PREFIX}:attempt:${attempt}`, `${PREFIX}:lease:${attempt}`];
}

function publishArgs({ run, attempt }: TrialJob, holder: string, progress?: Progress): [string, string] {
  return [runChannelOf(run), JSON.stringify({ attempt, holder, news: progress } satisfies AttemptMessage)];
}
