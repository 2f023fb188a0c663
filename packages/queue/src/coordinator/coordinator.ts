import { attemptDirsOf, isFinished, type TrialResult } from '@bench/core/records';
import { BenchError, messageOf, sha256 } from '@bench/core/system';
import type { RunContext } from '@bench/core/trial';
import { type Attempt, type Executor, keyOf, labelOf, pairOf } from '@bench/runner';
import type { Link } from '../redis/link.js';
import { workerOf } from '../redis/protocol.js';
import { type Stores, storesOn } from '../redis/stores.js';
import { Wakeup } from '../redis/wakeup.js';
import { unpackEvidence } from '../transfer/evidence.js';
import type { PackedPlan } from '../transfer/pack-plan.js';
import { ProgressRelay } from './progress-relay.js';
import { CoordinatorSession, type CoordinatorSessionOptions, type TrackedAttempt } from './session.js';
import { TaskUploader } from './task-uploader.js';

/** A trial is given up once this many workers were lost while running it, since it may be what kills them. */
const MAX_LOSSES = 3;

interface CoordinatorOptions extends CoordinatorSessionOptions {
  context: RunContext;
  packedPlan: PackedPlan;
  /** Replaces `unpackEvidence`, so that the queue can be measured without writing to the disk. */
  unpack?: typeof unpackEvidence;
}

/** One attempt on its way through the queue. */
interface QueuedAttempt extends TrackedAttempt {
  id: string;
  attempt: Attempt;
  session: CoordinatorSession;
  relay: ProgressRelay;
}

/**
 * Runs attempts on workers. For each attempt, a loop reads its state from the server and takes the next missing step.
 * That one loop also recovers from a dead worker, a resumed run and a server that has lost its data.
 */
export class Coordinator implements Executor {
  private readonly stores: Stores;
  private readonly uploader: TaskUploader;
  /** By packed task id: the workers that declined the task, each with its reason. */
  private readonly refusals = new Map<string, ReadonlyMap<string, string>>();
  /** The first attempt opens it, because the run's lock is held by then. */
  private session: CoordinatorSession | undefined;

  constructor(
    private readonly link: Link,
    private readonly options: CoordinatorOptions,
  ) {
    this.stores = storesOn(link, options.version);
    this.uploader = new TaskUploader(this.stores, options.packedPlan);
  }

  async execute(attempt: Attempt): Promise<TrialResult | undefined> {
    const { run, metered, signal, halting } = attempt;
    this.session ??= new CoordinatorSession(this.link, this.stores, { id: run.run_id, metered }, this.options);
    const { session } = this;
    const relay = new ProgressRelay(attempt);
    const tracked: QueuedAttempt = { id: idOf(attempt), attempt, session, relay, wakeup: new Wakeup(), inbox: [] };
    const stop = (): void => {
      if (signal.aborted) session.cancel();
      tracked.wakeup.notify();
    };
    session.tracked.set(tracked.id, tracked);
    for (const source of [signal, halting]) source.addEventListener('abort', stop);
    try {
      await session.opened;
      const result = await this.track(tracked);
      if (result) return result;
    } catch (error) {
      if (!this.link.closed) throw this.explained(error);
    } finally {
      session.tracked.delete(tracked.id);
      for (const source of [signal, halting]) source.removeEventListener('abort', stop);
    }
    await relay.abandon();
    return undefined;
  }

  async close(): Promise<void> {
    await this.session?.close();
  }

  private async track(tracked: QueuedAttempt): Promise<TrialResult | undefined> {
    const { id, attempt, session, relay } = tracked;
    const { trial, signal, halting } = attempt;
    const packedTask = this.options.packedPlan.packedTaskOf(trial.task);
    const label = labelOf(trial);
    const losses = new Set<string>();
    const currentRoute = () => session.routeFor(packedTask.harnesses, this.refusals.get(packedTask.id) ?? new Map());
    let route = currentRoute();
    while (!this.link.closed) {
      const messages = tracked.inbox.splice(0);
      const { holder, held, reply, closed, queued } = await this.stores.attempts.read(id, route.queue.toKey(id));
      tracked.waitingOn = held ? undefined : route;
      if (holder && (held || reply?.kind === 'finished')) await relay.heldBy(holder);
      for (const message of messages) relay.forward(message);

      if (holder && reply?.kind === 'finished') {
        const evidence = await this.stores.evidence.get(holder);
        if (evidence) return this.collect(tracked, holder, evidence);
      }
      if (holder && !held && reply?.kind !== 'declined') losses.add(holder);
      if (holder && reply?.kind === 'declined') {
        const refusals = new Map(this.refusals.get(packedTask.id));
        this.refusals.set(packedTask.id, refusals.set(workerOf(holder), `declined ${label}: ${reply.reason}`));
      }
      if (reply || closed) {
        if (reply?.kind !== 'finished') await relay.abandon();
        await this.stores.attempts.reopen(id);
        continue;
      }

      if (!held) {
        if (!queued) route = currentRoute();
        const isFatal = losses.size >= MAX_LOSSES && session.isSettled;
        if (signal.aborted || halting.aborted || isFatal || session.hasTimedOut(route)) {
          if (!(await this.stores.attempts.withdraw(id))) continue;
          if (isFatal) this.options.warn(`${label} is left unrun: it was lost on a worker ${MAX_LOSSES} times.`);
          return undefined;
        }
        if (!queued && session.isSettled) {
          await this.uploader.upload(packedTask);
          const { run } = session;
          const job = { attempt: id, run: run.id, metered: run.metered, sitting: session.id, label };
          await route.queue.add('trial', { ...job, parcel: packedTask.id, number: trial.number }, { jobId: id });
          await session.notifyWorkers('job');
        }
      }
      await tracked.wakeup.wait();
    }
    return undefined;
  }

  private async collect(tracked: QueuedAttempt, holder: string, evidence: Buffer): Promise<TrialResult | undefined> {
    const { context, warn, unpack = unpackEvidence } = this.options;
    const { trial, trialDir } = tracked.attempt;
    let result: TrialResult | undefined;
    try {
      const unpacked = await unpack(evidence, { context, ...trial, trialDir });
      if (unpacked.leftOut.length > 0) {
        warn(`The evidence of ${labelOf(trial)} was too large to come back whole: ${unpacked.leftOut.join(', ')}`);
      }
      result = unpacked.result;
    } catch (error) {
      // After a local fault, such as a full disk, the evidence stays on the server for a resumed run to collect.
      if (!(error instanceof BenchError) || Object.hasOwn(Object(error.cause), 'syscall')) throw error;
      warn(`${labelOf(trial)} is not recorded, since what ${workerOf(holder)} sent is unfit: ${error.message}`);
    }
    // Failing to clean up on the server must not lose a result that is already on disk.
    await Promise.allSettled([this.stores.attempts.markCollected(tracked.id), this.stores.evidence.remove(holder)]);
    return result;
  }

  private explained(error: unknown): unknown {
    if (!(error instanceof Error) || error.name !== 'ReplyError') return error;
    return new BenchError(`The queue at ${this.link.address.shown} refused a command: ${messageOf(error)}`);
  }
}

/** An attempt keeps its id when the run is resumed, until it is collected or its task changes. */
function idOf({ run, runDir, trial, trialDir }: Attempt): string {
  const collected = [trialDir, ...attemptDirsOf(runDir, keyOf(trial))].filter(isFinished).length;
  const identity = [run.run_id, labelOf(trial), run.fingerprints[pairOf(trial.task)], collected];
  // BullMQ refuses a job id of digits alone.
  return `a${sha256(JSON.stringify(identity)).slice(0, 31)}`;
}
