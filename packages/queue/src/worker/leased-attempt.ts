import { setTimeout as sleep } from 'node:timers/promises';
import type { TrialResult } from '@bench/core/records';
import { messageOf } from '@bench/core/system';
import { MissingBlobError } from '../redis/blob-store.js';
import type { Link } from '../redis/link.js';
import { type Progress, RETENTION_MS, type RunStatus, type TrialJob } from '../redis/protocol.js';
import type { Stores } from '../redis/stores.js';
import type { TaskRunner } from '../transfer/task-runner.js';
import { abridged } from './abridged.js';

export interface WorkerContext extends Stores {
  link: Link;
  taskRunner: TaskRunner;
  leaseMs: number;
}

export type AttemptEnd =
  | { kind: 'finished'; result: TrialResult }
  | { kind: 'declined'; reason: string }
  /** The coordinator records nothing of this attempt. */
  | { kind: 'dropped'; reason: string };

/** An attempt on this worker, from taking its lease until the coordinator has collected its evidence. */
export class LeasedAttempt {
  private readonly stopping = new AbortController();
  private evidence: Buffer | undefined;
  private unwatchedMs = 0;
  private hasReplied = false;

  constructor(
    private readonly context: WorkerContext,
    readonly job: TrialJob,
    private readonly holder: string,
  ) {}

  /** Runs the trial, and stores the reply and the evidence on the server. */
  async run(): Promise<AttemptEnd> {
    const { context, job, holder } = this;
    let result: TrialResult;
    try {
      const packedTask: unknown = JSON.parse(String(await context.packedTasks.getOrThrow(job.parcel)));
      ({ result, evidence: this.evidence } = await context.taskRunner.run(packedTask, {
        number: job.number,
        signal: this.stopping.signal,
        onEvent: (event) => this.publish({ kind: 'event', event: abridged(event) }),
        onHop: (number, hopKind) => this.publish({ kind: 'hop', number, hopKind }),
        onCharge: (charge) => this.publish({ kind: 'charge', charge }),
      }));
    } catch (error) {
      this.hasReplied = true;
      const reason = messageOf(error);
      const isMissing = error instanceof MissingBlobError;
      await context.attempts.deliver(job, holder, isMissing ? { kind: 'unsupplied' } : { kind: 'declined', reason });
      return { kind: isMissing ? 'dropped' : 'declined', reason };
    }
    const isWanted = await this.deliver();
    this.hasReplied = true;
    return isWanted
      ? { kind: 'finished', result }
      : { kind: 'dropped', reason: 'it was withdrawn, or given to another worker' };
  }

  /** Keeps the evidence until the coordinator has it, and stores it again whenever the server has lost it. */
  async keepUntilCollected(everyMs: number, signal: AbortSignal): Promise<void> {
    const deadline = Date.now() + RETENTION_MS / 2;
    while (this.evidence && Date.now() < deadline && (await sleep(everyMs, true, { signal }).catch(() => false))) {
      const { holder = this.holder, reply, closed } = await this.context.attempts.read(this.job.attempt);
      if (closed || holder !== this.holder) return;
      if (!reply) await this.deliver();
    }
  }

  async renew(): Promise<void> {
    const { attempts, leaseMs } = this.context;
    if (!this.hasReplied && !(await attempts.renew(this.job, this.holder, leaseMs))) this.stop();
  }

  /** Stops the trial if its run is cancelled, or has a budget and has lost the coordinator that added the job. */
  stopIfUnwanted(run: RunStatus | undefined, elapsedMs: number): void {
    this.unwatchedMs = run ? 0 : this.unwatchedMs + elapsedMs;
    const isUnwatched = run ? run.sitting !== this.job.sitting : this.unwatchedMs >= this.context.leaseMs;
    if (run?.cancelled || (isUnwatched && (run ?? this.job).metered)) this.stop();
  }

  stop(): void {
    this.stopping.abort();
  }

  private async deliver(): Promise<boolean> {
    const { context, job, holder, evidence } = this;
    if (!evidence) return false;
    await context.evidence.put(holder, evidence);
    if (await context.attempts.deliver(job, holder, { kind: 'finished' })) return true;
    this.evidence = undefined;
    await context.evidence.remove(holder);
    return false;
  }

  private publish(progress: Progress): void {
    this.context.attempts.publish(this.job, this.holder, progress);
  }
}
