// Who holds each attempt at a trial, and what came of it. BullMQ hands a job to one worker, and the ledger takes over
// from there: unlike a job's lock, a lease can be taken up again from a server that has lost everything, and an entry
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

/** Long enough for the holder to see that it may forget the evidence. */
const CLOSED_MS = 10 * 60 * 1000;

// In each script, KEYS are the entry and its lease.

const READ = `
local entry = redis.call('HMGET', KEYS[1], 'holder', 'reply', 'closed')
return {entry[1], entry[2], entry[3], redis.call('EXISTS', KEYS[2]), KEYS[3] and redis.call('EXISTS', KEYS[3]) or 0}`;

/** ARGV: holder, lease, keep, and on first taking it a channel and a note. Nothing is begun that no coordinator hears of. */
const HOLD = `
local entry = redis.call('HMGET', KEYS[1], 'reply', 'closed')
if entry[1] or entry[2] or (redis.call('GET', KEYS[2]) or ARGV[1]) ~= ARGV[1] then return 0 end
if ARGV[4] and redis.call('PUBLISH', ARGV[4], ARGV[5]) == 0 then return 0 end
redis.call('SET', KEYS[2], ARGV[1], 'PX', ARGV[2])
redis.call('HSET', KEYS[1], 'holder', ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
return 1`;

/** ARGV: holder, reply, keep, channel, note. */
const DELIVER = `
local entry = redis.call('HMGET', KEYS[1], 'holder', 'closed')
if entry[2] or (entry[1] or ARGV[1]) ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'holder', ARGV[1], 'reply', ARGV[2])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
redis.call('DEL', KEYS[2])
redis.call('PUBLISH', ARGV[4], ARGV[5])
return 1`;

/** ARGV: keep, and whether a reply has been collected. */
const CLOSE = `
if ARGV[2] == '0' and redis.call('EXISTS', KEYS[2]) + redis.call('HEXISTS', KEYS[1], 'reply') > 0 then return 0 end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], 'closed', 1)
redis.call('PEXPIRE', KEYS[1], ARGV[1])
return 1`;

const text = z.string().nullable();
const stateSchema = z.tuple([text, text, text, z.number(), z.number()]);

export interface AttemptState {
  /** The last to take it. The name is new for each taking. */
  holder: string | undefined;
  /** The holder's lease is good. */
  held: boolean;
  reply: Reply | undefined;
  /** Collected or withdrawn: nobody may take it or answer it. */
  closed: boolean;
  /** Its job is in a lane. */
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

  /** False once the attempt is another's, or is no longer wanted. */
  renew({ attempt }: TrialJob, holder: string, leaseMs: number): Promise<boolean> {
    return this.run(HOLD, attempt, [holder, leaseMs, RETENTION_MS]);
  }

  /** False in the same cases. */
  deliver(job: TrialJob, holder: string, reply: Reply): Promise<boolean> {
    const args = [holder, JSON.stringify(reply), RETENTION_MS, ...publishArgs(job, holder)];
    return this.run(DELIVER, job.attempt, args);
  }

  /** Sends progress to the coordinator. A failure is ignored, since no record depends on progress. */
  publish(job: TrialJob, holder: string, progress: Progress): void {
    this.redis.publish(...publishArgs(job, holder, progress)).catch(() => {});
  }

  /** False when it is too late: a worker has it, or has answered. */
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
