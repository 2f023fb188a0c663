import { setTimeout as sleep } from 'node:timers/promises';
import type { RecordedEvent, TrialResult } from '@bench/core/records';
import { messageOf } from '@bench/core/system';
import type { Depot } from '../parcel/index.js';
import type { Link } from '../wire/link.js';
import { KEEP_MS, type News, type Note, notesChannelOf, type RunCard, type Ticket } from '../wire/protocol.js';
import type { Stores } from '../wire/stores.js';

/** Thrown for a parcel or a file that the server no longer has. */
export class Unsupplied extends Error {}

export interface Workshop extends Stores {
  link: Link;
  depot: Depot;
  fetchTask(id: string): Promise<unknown>;
  leaseMs: number;
}

export type Ending =
  | { kind: 'finished'; result: TrialResult }
  | { kind: 'declined'; reason: string }
  /** Nothing of it is recorded. */
  | { kind: 'dropped'; reason: string };

/** An attempt that this worker holds, from its taking until the coordinator has its evidence. */
export class Assignment {
  private readonly stopping = new AbortController();
  private evidence: Buffer | undefined;
  private unwatchedMs = 0;
  private hasReplied = false;

  constructor(
    private readonly shop: Workshop,
    readonly ticket: Ticket,
    private readonly holder: string,
  ) {}

  /** Runs the trial, and stores what came of it on the server. */
  async carryOut(): Promise<Ending> {
    const { shop, ticket, holder } = this;
    let result: TrialResult;
    try {
      ({ result, evidence: this.evidence } = await shop.depot.run(await shop.fetchTask(ticket.parcel), {
        number: ticket.number,
        signal: this.stopping.signal,
        onEvent: (event) => this.tell(event),
        onHop: (number, hopKind) => this.publish({ kind: 'hop', number, hopKind }),
        onCharge: (charge) => this.publish({ kind: 'charge', charge }),
      }));
    } catch (error) {
      this.hasReplied = true;
      const reason = messageOf(error);
      const isUnsupplied = error instanceof Unsupplied;
      await shop.ledger.deliver(ticket, holder, isUnsupplied ? { kind: 'unsupplied' } : { kind: 'declined', reason });
      return { kind: isUnsupplied ? 'dropped' : 'declined', reason };
    }
    const isWanted = await this.deliver();
    this.hasReplied = true;
    return isWanted
      ? { kind: 'finished', result }
      : { kind: 'dropped', reason: 'it was withdrawn, or given to another worker' };
  }

  /** Keeps the evidence until the coordinator has it, and stores it again whenever the server has lost it. */
  async seeCollected(everyMs: number, signal: AbortSignal): Promise<void> {
    const deadline = Date.now() + KEEP_MS / 2;
    while (this.evidence && Date.now() < deadline && (await sleep(everyMs, true, { signal }).catch(() => false))) {
      const { holder = this.holder, reply, closed } = await this.shop.ledger.look(this.ticket.attempt);
      if (closed || holder !== this.holder) return;
      if (!reply) await this.deliver();
    }
  }

  async renew(): Promise<void> {
    const { ledger, leaseMs } = this.shop;
    if (!this.hasReplied && !(await ledger.renew(this.ticket, this.holder, leaseMs))) this.stop();
  }

  /** Stops the trial when its run says so, or when it would spend what no budget counts. */
  heed(run: RunCard | undefined, elapsedMs: number): void {
    const { metered, sitting } = this.ticket;
    this.unwatchedMs = run ? 0 : this.unwatchedMs + elapsedMs;
    const isUnwatched = run ? run.sitting !== sitting : this.unwatchedMs >= this.shop.leaseMs;
    if (run?.cancelled || (isUnwatched && (run?.metered ?? metered))) this.stop();
  }

  stop(): void {
    this.stopping.abort();
  }

  private async deliver(): Promise<boolean> {
    const { shop, ticket, holder, evidence } = this;
    if (!evidence) return false;
    await shop.evidence.put(holder, evidence);
    if (await shop.ledger.deliver(ticket, holder, { kind: 'finished' })) return true;
    this.evidence = undefined;
    await shop.evidence.remove(holder);
    return false;
  }

  /** Publishes what the progress display uses, and the usage of an attempt that may be lost. The evidence has the rest. */
  private tell(event: RecordedEvent): void {
    const kind = 'event';
    if (event.type === 'usage' || event.type === 'session') this.publish({ kind, event });
    if (event.type === 'text') this.publish({ kind, event: { ...event, text: event.text.slice(0, 200) } });
    if (event.type === 'tool_call') this.publish({ kind, event: { ...event, input: null, metadata: {}, target: {} } });
  }

  private publish(news: News): void {
    const { attempt, run } = this.ticket;
    const note: Note = { attempt, holder: this.holder, news };
    this.shop.link.commands.publish(notesChannelOf(run), JSON.stringify(note)).catch(() => {});
  }
}
