import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { messageOf } from '@bench/core/system';
import { Bell } from '../wire/bell.js';
import { CALLS, type Call, newHolder, serves, type Ticket, type WorkerCard } from '../wire/protocol.js';
import { PATIENCE_MS, Pulse } from '../wire/pulse.js';
import { Assignment, type Ending, type Workshop } from './assignment.js';
import { Intake } from './intake.js';

export interface WorkerObserver {
  ready(name: string): void;
  trialStarted(ticket: Ticket): void;
  trialEnded(ticket: Ticket, ending: Ending): void;
  warning(message: string): void;
}

export interface ShiftOptions {
  /** Of bench. Runs of any other are refused. */
  version: string;
  /** Those that work here. */
  harnesses: string[];
  concurrency: number;
  /** After this long without a sign of life, its trials go to other workers. */
  leaseMs: number;
  /** No more trials are taken, and the running ones finish. */
  draining: AbortSignal;
  /** After `draining`: the running ones are stopped, and go to other workers. */
  stopping: AbortSignal;
  observer: WorkerObserver;
}

/** A worker's presence on the server: its card, the jobs that it takes, and the leases that it renews. */
export class Shift {
  /** A worker that is started again is another, since it may have what the last one lacked. */
  private readonly name = `${hostname()}:${process.pid}:${randomUUID().slice(0, 4)}`;
  private readonly running = new Set<Assignment>();
  private readonly bell = new Bell();
  private readonly over = new AbortController();
  private readonly strangers = new Set<string>();
  private readonly card: WorkerCard;
  private readonly pulse: Pulse;
  private readonly intake: Intake;
  private lanes: string[] = [];
  private lastWarning: string | undefined;

  constructor(
    private readonly shop: Workshop,
    private readonly options: ShiftOptions,
  ) {
    const { link, leaseMs } = shop;
    this.card = { harnesses: options.harnesses };
    this.pulse = new Pulse(leaseMs);
    this.intake = new Intake(link, leaseMs);
    setMaxListeners(0, this.over.signal);
  }

  async work(): Promise<void> {
    const { link } = this.shop;
    const { draining, stopping, observer } = this.options;
    const failed = (error: unknown): void => this.fail(error);
    draining.addEventListener('abort', () => this.bell.ring());
    stopping.addEventListener('abort', () => {
      for (const assignment of this.running) assignment.stop();
    });
    link.subscriber.on('message', (_channel, call) => {
      if (call === ('card' satisfies Call)) this.readRuns(0).catch(failed);
      else this.bell.ring();
    });
    await link.subscriber.subscribe(CALLS);
    await this.beat();
    observer.ready(this.name);
    this.pulse.start({ beat: () => this.beat(), tick: () => this.watchServer(), failed });

    while (!draining.aborted) {
      if (!(await this.takeOne().catch(failed))) await this.bell.wait();
    }
    await this.shop.workers.leave(this.name).catch(failed);
    await this.intake.close();
    while (this.running.size > 0) await this.bell.wait();
    this.over.abort();
    this.pulse.stop();
  }

  private async takeOne(): Promise<boolean> {
    const { shop, options } = this;
    await this.intake.serve(this.lanes);
    if (this.running.size >= options.concurrency) return false;
    return this.intake.offer(async (ticket) => {
      const holder = newHolder(this.name);
      // A ticket that is not taken is not lost: its coordinator adds another.
      if (options.draining.aborted || !(await shop.ledger.take(ticket, holder, shop.leaseMs))) return;
      this.attend(new Assignment(shop, ticket, holder)).catch((error) => this.fail(error));
    });
  }

  private async attend(assignment: Assignment): Promise<void> {
    const { observer, stopping } = this.options;
    this.running.add(assignment);
    if (stopping.aborted) assignment.stop();
    observer.trialStarted(assignment.ticket);
    const ending = await assignment
      .carryOut()
      .catch((error): Ending => ({ kind: 'dropped', reason: messageOf(error) }));
    observer.trialEnded(assignment.ticket, ending);
    this.running.delete(assignment);
    this.bell.ring();
    await assignment.seeCollected(this.pulse.beatMs, this.over.signal);
  }

  private async beat(): Promise<void> {
    await Promise.all([
      ...[...this.running].map((assignment) => assignment.renew()),
      this.options.draining.aborted || this.shop.workers.announce(this.name, this.card, this.shop.leaseMs),
      this.readRuns(this.pulse.beatMs),
    ]);
    if (this.lastWarning) this.options.observer.warning(`The queue at ${this.shop.link.address.shown} works again.`);
    this.lastWarning = undefined;
  }

  private async readRuns(elapsedMs: number): Promise<void> {
    const { version, observer } = this.options;
    const { cards, strangers } = await this.shop.runs.read();
    for (const [run, other] of strangers) {
      if (!this.strangers.has(run))
        observer.warning(`Run ${run} is refused: it is of bench ${other}, and this is ${version}.`);
      this.strangers.add(run);
    }
    for (const assignment of this.running) assignment.heed(cards.get(assignment.ticket.run), elapsedMs);
    this.lanes = [...cards.values()]
      .flatMap(({ lanes }) => lanes)
      .filter((lane) => serves(this.name, this.card, lane))
      .map(({ name }) => name);
    this.bell.ring();
  }

  private watchServer(): void {
    const { link } = this.shop;
    const { silentMs, beatMs } = this.pulse;
    if (silentMs > beatMs) for (const assignment of this.running) assignment.heed(undefined, beatMs);
    if (silentMs < PATIENCE_MS) return;
    if (!this.lastWarning) this.warnOnce(`The queue at ${link.address.shown} does not answer. Running trials go on.`);
    const { draining, stopping } = this.options;
    if (stopping.aborted || (draining.aborted && this.running.size === 0)) link.close();
  }

  private fail(error: unknown): void {
    const { closed, address } = this.shop.link;
    if (!closed) this.warnOnce(`The queue at ${address.shown} refused a command: ${messageOf(error)}`);
  }

  private warnOnce(message: string): void {
    if (message !== this.lastWarning) this.options.observer.warning(message);
    this.lastWarning = message;
  }
}
