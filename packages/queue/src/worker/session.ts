import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { messageOf } from '@bench/core/system';
import { GRACE_MS, Heartbeat } from '../redis/heartbeat.js';
import { newHolder, serves, type TrialJob, WORKERS_CHANNEL, type WorkerNotice } from '../redis/protocol.js';
import { Wakeup } from '../redis/wakeup.js';
import { JobReader } from './job-reader.js';
import { type AttemptEnd, LeasedAttempt, type WorkerContext } from './leased-attempt.js';

export interface WorkerObserver {
  ready(name: string): void;
  trialStarted(job: TrialJob): void;
  trialEnded(job: TrialJob, end: AttemptEnd): void;
  warning(message: string): void;
}

export interface WorkerSessionOptions {
  /** The version of bench. Runs of another version are refused. */
  version: string;
  /** The harnesses that this worker can run. */
  harnesses: string[];
  /** By harness, for those that tell theirs. */
  versions?: Record<string, string>;
  concurrency: number;
  /** This worker's trials go to other workers after this long without a heartbeat. */
  leaseMs: number;
  /** Once aborted, the worker takes no more trials and lets the running ones finish. */
  draining: AbortSignal;
  /** Aborted after `draining`: the worker stops its running trials, which go to other workers. */
  stopping: AbortSignal;
  observer: WorkerObserver;
}

/** A worker's main loop: publishes the worker's status, takes jobs and renews their leases. */
export class WorkerSession {
  /** A restarted worker gets a new name, since it may be able to run the tasks that it declined before. */
  private readonly name = `${hostname()}:${process.pid}:${randomUUID().slice(0, 4)}`;
  private readonly running = new Set<LeasedAttempt>();
  private readonly wakeup = new Wakeup();
  private readonly ended = new AbortController();
  private readonly warnedRuns = new Set<string>();
  private readonly heartbeat: Heartbeat;
  private readonly jobReader: JobReader;
  private queueNames: string[] = [];
  private lastWarning: string | undefined;

  constructor(
    private readonly context: WorkerContext,
    private readonly options: WorkerSessionOptions,
  ) {
    this.heartbeat = new Heartbeat(context.leaseMs);
    this.jobReader = new JobReader(context.link, context.leaseMs);
    setMaxListeners(0, this.ended.signal);
  }

  async work(): Promise<void> {
    const { link } = this.context;
    const { draining, stopping, observer } = this.options;
    const failed = (error: unknown): void => this.fail(error);
    draining.addEventListener('abort', () => this.wakeup.notify());
    stopping.addEventListener('abort', () => {
      for (const attempt of this.running) attempt.stop();
    });
    link.subscriber.on('message', (_channel, notice) => {
      if (notice === ('card' satisfies WorkerNotice)) this.readRuns(0).catch(failed);
      else this.wakeup.notify();
    });
    await link.subscriber.subscribe(WORKERS_CHANNEL);
    await this.beat();
    observer.ready(this.name);
    this.heartbeat.start({ beat: () => this.beat(), tick: () => this.watchServer(), failed });

    while (!draining.aborted) {
      if (!(await this.takeOne().catch(failed))) await this.wakeup.wait();
    }
    await this.context.workers.leave(this.name).catch(failed);
    await this.jobReader.close();
    while (this.running.size > 0) await this.wakeup.wait();
    this.ended.abort();
    this.heartbeat.stop();
  }

  private async takeOne(): Promise<boolean> {
    const { context, options } = this;
    await this.jobReader.setQueues(this.queueNames);
    if (this.running.size >= options.concurrency) return false;
    return this.jobReader.takeNext(async (job) => {
      const holder = newHolder(this.name);
      // Dropping the job here loses nothing: the coordinator adds another for the same attempt.
      if (options.draining.aborted || !(await context.attempts.take(job, holder, context.leaseMs))) return;
      this.runAttempt(new LeasedAttempt(context, job, holder)).catch((error) => this.fail(error));
    });
  }

  private async runAttempt(attempt: LeasedAttempt): Promise<void> {
    const { observer, stopping } = this.options;
    this.running.add(attempt);
    if (stopping.aborted) attempt.stop();
    observer.trialStarted(attempt.job);
    const end = await attempt.run().catch((error): AttemptEnd => ({ kind: 'dropped', reason: messageOf(error) }));
    observer.trialEnded(attempt.job, end);
    this.running.delete(attempt);
    this.wakeup.notify();
    await attempt.keepUntilCollected(this.heartbeat.intervalMs, this.ended.signal);
  }

  private async beat(): Promise<void> {
    const { draining, harnesses, versions, leaseMs } = this.options;
    await Promise.all([
      ...[...this.running].map((attempt) => attempt.renew()),
      draining.aborted || this.context.workers.announce(this.name, { harnesses, versions }, leaseMs),
      this.readRuns(this.heartbeat.intervalMs),
    ]);
    if (this.lastWarning) this.options.observer.warning(`The queue at ${this.context.link.address.shown} works again.`);
    this.lastWarning = undefined;
  }

  private async readRuns(elapsedMs: number): Promise<void> {
    const { version, harnesses, observer } = this.options;
    const { statuses, otherVersions } = await this.context.runs.read();
    for (const [run, other] of otherVersions) {
      if (!this.warnedRuns.has(run))
        observer.warning(`Run ${run} is refused: it is of bench ${other}, and this is ${version}.`);
      this.warnedRuns.add(run);
    }
    for (const attempt of this.running) attempt.stopIfUnwanted(statuses.get(attempt.job.run), elapsedMs);
    this.queueNames = [...statuses.values()]
      .flatMap((run) => run.lanes)
      .filter((spec) => serves(this.name, { harnesses }, spec))
      .map(({ name }) => name);
    this.wakeup.notify();
  }

  private watchServer(): void {
    const { link } = this.context;
    const { silentMs, intervalMs } = this.heartbeat;
    if (silentMs > intervalMs) for (const attempt of this.running) attempt.stopIfUnwanted(undefined, intervalMs);
    if (silentMs < GRACE_MS) return;
    if (!this.lastWarning) this.warnOnce(`The queue at ${link.address.shown} does not answer. Running trials go on.`);
    const { draining, stopping } = this.options;
    if (stopping.aborted || (draining.aborted && this.running.size === 0)) link.close();
  }

  private fail(error: unknown): void {
    const { closed, address } = this.context.link;
    if (!closed) this.warnOnce(`The queue at ${address.shown} refused a command: ${messageOf(error)}`);
  }

  private warnOnce(message: string): void {
    if (message !== this.lastWarning) this.options.observer.warning(message);
    this.lastWarning = message;
  }
}
