import { attemptDirsOf, isFinished, type TrialResult } from '@bench/core/records';
import { BenchError, messageOf, sha256 } from '@bench/core/system';
import type { RunContext } from '@bench/core/trial';
import { type Attempt, type Executor, keyOf, labelOf, pairOf } from '@bench/runner';
import { type Shipment, unpackEvidence } from '../parcel/index.js';
import { Bell } from '../wire/bell.js';
import type { Link } from '../wire/link.js';
import { workerOf } from '../wire/protocol.js';
import { type Stores, storesOn } from '../wire/stores.js';
import { type Follower, Office, type OfficeOptions } from './office.js';
import { Relay } from './relay.js';
import { Supplies } from './supplies.js';

/** A trial that has taken this many workers with it would take the rest too. */
const MOST_LOSSES = 3;

interface CoordinatorOptions extends OfficeOptions {
  context: RunContext;
  shipment: Shipment;
  /** Stands in for `unpackEvidence`, to measure the queue without the disk. */
  unpack?: typeof unpackEvidence;
}

/** One attempt on its way through the queue. */
interface Errand extends Follower {
  id: string;
  attempt: Attempt;
  office: Office;
  relay: Relay;
}

/**
 * Has workers execute a run's attempts. Each attempt is a loop that reads its entry in the ledger and does what is
 * missing, so that a dead worker, a resumed run and an emptied server need no ways of their own.
 */
export class Coordinator implements Executor {
  private readonly stores: Stores;
  private readonly supplies: Supplies;
  /** By parcel: the workers that declined it, and why. */
  private readonly refusals = new Map<string, ReadonlyMap<string, string>>();
  /** Opened by the first attempt, by when the run's lock is held. */
  private office: Office | undefined;

  constructor(
    private readonly link: Link,
    private readonly options: CoordinatorOptions,
  ) {
    this.stores = storesOn(link, options.version);
    this.supplies = new Supplies(this.stores, options.shipment);
  }

  async execute(attempt: Attempt): Promise<TrialResult | undefined> {
    const { run, metered, signal, halting } = attempt;
    this.office ??= new Office(this.link, this.stores, { id: run.run_id, metered }, this.options);
    const { office } = this;
    const relay = new Relay(attempt);
    const errand: Errand = {
      id: idOf(attempt),
      attempt,
      office,
      relay,
      bell: new Bell(),
      inbox: [],
      waitingOn: undefined,
    };
    const stop = (): void => {
      if (signal.aborted) office.cancel();
      errand.bell.ring();
    };
    office.followers.set(errand.id, errand);
    for (const source of [signal, halting]) source.addEventListener('abort', stop);
    try {
      await office.opened;
      const result = await this.follow(errand);
      if (result) return result;
    } catch (error) {
      if (!this.link.closed) throw this.explained(error);
    } finally {
      office.followers.delete(errand.id);
      for (const source of [signal, halting]) source.removeEventListener('abort', stop);
    }
    await relay.abandon();
    return undefined;
  }

  async close(): Promise<void> {
    await this.office?.close();
  }

  private async follow(errand: Errand): Promise<TrialResult | undefined> {
    const { id, attempt, office, relay } = errand;
    const { trial, signal, halting } = attempt;
    const parcel = this.options.shipment.parcelOf(trial.task);
    const label = labelOf(trial);
    const losses = new Set<string>();
    const routeNow = () => office.routeFor(parcel.harnesses, this.refusals.get(parcel.id) ?? new Map());
    let route = routeNow();
    while (!this.link.closed) {
      const notes = errand.inbox.splice(0);
      const { holder, held, reply, closed, queued } = await this.stores.ledger.look(id, route.queue.toKey(id));
      errand.waitingOn = held ? undefined : route;
      if (holder && (held || reply?.kind === 'finished')) await relay.heldBy(holder);
      for (const note of notes) relay.pass(note);

      if (holder && reply?.kind === 'finished') {
        const evidence = await this.stores.evidence.get(holder);
        if (evidence) return this.collect(errand, holder, evidence);
      }
      if (holder && !held && reply?.kind !== 'declined') losses.add(holder);
      if (holder && reply?.kind === 'declined') {
        const refusals = [...(this.refusals.get(parcel.id) ?? [])];
        this.refusals.set(parcel.id, new Map([...refusals, [workerOf(holder), `declined ${label}: ${reply.reason}`]]));
      }
      if (reply || closed) {
        if (reply?.kind !== 'finished') await relay.abandon();
        await this.stores.ledger.reopen(id);
        continue;
      }

      if (!held) {
        if (!queued) route = routeNow();
        const isFatal = losses.size >= MOST_LOSSES && office.isSettled;
        if (signal.aborted || halting.aborted || isFatal || office.isHopeless(route)) {
          if (!(await this.stores.ledger.withdraw(id))) continue;
          if (isFatal) this.options.warn(`${label} is left unrun: it was lost on a worker ${MOST_LOSSES} times.`);
          return undefined;
        }
        if (!queued && office.isSettled) {
          await this.supplies.provide(parcel);
          const { sitting, run } = office;
          const ticket = { attempt: id, run: run.id, metered: run.metered, sitting, parcel: parcel.id, label };
          await route.queue.add('trial', { ...ticket, number: trial.number }, { jobId: id });
          await office.call('job');
        }
      }
      await errand.bell.wait();
    }
    return undefined;
  }

  private async collect({ id, attempt }: Errand, holder: string, evidence: Buffer): Promise<TrialResult | undefined> {
    const { context, warn, unpack = unpackEvidence } = this.options;
    const { trial, trialDir } = attempt;
    let result: TrialResult | undefined;
    try {
      const unpacked = await unpack(evidence, { context, ...trial, trialDir });
      if (unpacked.leftOut.length > 0) {
        warn(`The evidence of ${labelOf(trial)} was too large to come back whole: ${unpacked.leftOut.join(', ')}`);
      }
      result = unpacked.result;
    } catch (error) {
      // A fault of this machine leaves the evidence on the server, for a resumed run.
      if (!(error instanceof BenchError) || Object.hasOwn(Object(error.cause), 'syscall')) throw error;
      warn(`${labelOf(trial)} is not recorded, since what ${workerOf(holder)} sent is unfit: ${error.message}`);
    }
    // The result is on disk, whatever becomes of the server.
    await Promise.allSettled([this.stores.ledger.markCollected(id), this.stores.evidence.remove(holder)]);
    return result;
  }

  private explained(error: unknown): unknown {
    if (!(error instanceof Error) || error.name !== 'ReplyError') return error;
    return new BenchError(`The queue at ${this.link.address.shown} refused a command: ${messageOf(error)}`);
  }
}

/** The same in the next sitting, until the attempt is collected or its task changes. */
function idOf({ run, runDir, trial, trialDir }: Attempt): string {
  const collected = [trialDir, ...attemptDirsOf(runDir, keyOf(trial))].filter(isFinished).length;
  const identity = [run.run_id, labelOf(trial), run.fingerprints[pairOf(trial.task)], collected];
  // BullMQ refuses a job id of digits alone.
  return `a${sha256(JSON.stringify(identity)).slice(0, 31)}`;
}
