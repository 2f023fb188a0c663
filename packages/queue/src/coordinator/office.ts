import { randomUUID } from 'node:crypto';
import { messageOf, sha256 } from '@bench/core/system';
import type { Bell } from '../wire/bell.js';
import { openLane, removeLane } from '../wire/lane-queue.js';
import type { Link } from '../wire/link.js';
import { CALLS, type Call, type Note, noteSchema, notesChannelOf, parsed } from '../wire/protocol.js';
import { PATIENCE_MS, Pulse } from '../wire/pulse.js';
import type { Stores } from '../wire/stores.js';
import { isServed, type Route, whyUnserved } from './route.js';

/** After the server is back, workers get this long to say what they hold before a job is added again. */
const SETTLE_MS = 2000;

export interface OfficeOptions {
  /** Of bench. Workers of any other are refused. */
  version: string;
  /** After this long without a sign of life, the workers take the coordinator for dead. */
  leaseMs: number;
  /** How long trials wait for a worker that can take them, or for the server, before they are left unrun. */
  waitMs: number;
  warn(message: string): void;
}

/** An attempt that is being followed. */
export interface Follower {
  bell: Bell;
  inbox: Note[];
  /** Set while no worker holds it. */
  waitingOn: Route | undefined;
}

/** A run's presence on the server for one sitting: its card, its lanes, and what it hears from workers. */
export class Office {
  readonly sitting = randomUUID();
  /** By attempt. */
  readonly followers = new Map<string, Follower>();
  readonly opened: Promise<unknown>;
  private readonly routes = new Map<string, Route>();
  private readonly pulse: Pulse;
  private readonly strangers = new Set<string>();
  private cancelled = false;
  private closing = false;
  private toldOfOutage = false;
  private lastFailure = '';

  constructor(
    private readonly link: Link,
    private readonly stores: Stores,
    readonly run: { id: string; metered: boolean },
    private readonly options: OfficeOptions,
  ) {
    this.pulse = new Pulse(options.leaseMs);
    link.subscriber.on('message', (_channel, text) => this.hear(parsed(noteSchema, text)));
    this.opened = link.subscriber.subscribe(notesChannelOf(run.id));
    this.pulse.start({
      beat: () => this.beat(),
      tick: () => this.watchServer(),
      failed: (error) => {
        this.lastFailure = ` (${messageOf(error)})`;
      },
    });
  }

  get isSettled(): boolean {
    return performance.now() - this.link.restoredAt > SETTLE_MS;
  }

  isHopeless({ unservedMs }: Route): boolean {
    return unservedMs >= this.options.waitMs;
  }

  routeFor(harnesses: string[], refusals: ReadonlyMap<string, string>): Route {
    const except = [...refusals.keys()].sort();
    const name = `lane-${sha256(JSON.stringify([this.sitting, harnesses, except])).slice(0, 16)}`;
    const known = this.routes.get(name);
    if (known) return known;
    const lane = { name, harnesses, except };
    const route = { lane, queue: openLane(this.link, name), refusals, unservedMs: 0, complaint: undefined };
    this.routes.set(name, route);
    this.announceNow();
    return route;
  }

  async call(call: Call): Promise<void> {
    await this.link.commands.publish(CALLS, call);
  }

  /** Has the workers stop all of the run's trials. */
  cancel(): void {
    if (this.cancelled) return;
    this.cancelled = true;
    this.announceNow();
  }

  async close(): Promise<void> {
    this.closing = true;
    const queues = [...this.routes.values()].map(({ queue }) => queue);
    this.routes.clear();
    // The card is left to lapse, so that a slow worker still learns of a cancellation.
    await Promise.allSettled([this.announce(), ...queues.map(removeLane), this.call('card')]);
    this.pulse.stop();
  }

  private hear(note: Note | undefined): void {
    if (!note) return;
    const follower = this.followers.get(note.attempt);
    follower?.inbox.push(note);
    follower?.bell.ring();
  }

  private announce(): Promise<void> {
    const { sitting, cancelled, run } = this;
    const lanes = [...this.routes.values()].map(({ lane }) => lane);
    const card = { sitting, lanes, metered: run.metered, cancelled };
    return this.stores.runs.announce(run.id, card, this.options.leaseMs);
  }

  /** Should it fail, the next beat does the same. */
  private announceNow(): void {
    void Promise.allSettled([this.announce(), this.call('card')]);
  }

  private async beat(): Promise<void> {
    await this.announce();
    const workers = await this.stores.workers.read();
    const { version, warn } = this.options;
    if (this.toldOfOutage) warn(`The queue at ${this.link.address.shown} is back.`);
    this.toldOfOutage = false;
    this.lastFailure = '';
    for (const [name, other] of workers.strangers) {
      if (!this.strangers.has(name)) warn(`${name} gets no trials: it runs bench ${other}, and this is ${version}.`);
      this.strangers.add(name);
    }
    const awaited = new Set([...this.followers.values()].map(({ waitingOn }) => waitingOn));
    for (const route of this.routes.values()) {
      if (isServed(route, workers)) Object.assign(route, { unservedMs: 0, complaint: undefined });
      else if (awaited.has(route) && !this.isHopeless(route))
        this.complain(route, whyUnserved(route, workers, version));
    }
    // A worker that took this run for dead may itself have died halfway through removing a lane.
    for (const route of awaited) if (await route?.queue.isPaused()) await route?.queue.resume();
    for (const { bell } of this.followers.values()) bell.ring();
  }

  private complain(route: Route, reasons: string[]): void {
    const { waitMs, warn } = this.options;
    const { shown } = this.link.address;
    route.unservedMs += this.pulse.beatMs;
    const needs = route.lane.harnesses.join(' and ');
    const heading = reasons.length > 0 ? `No worker can take trials of ${needs}:` : `No worker is present at ${shown}.`;
    const complaint = [heading, ...reasons.map((reason) => reason.replaceAll('\n', '\n    '))].join('\n  ');
    if (this.isHopeless(route))
      warn(`${complaint}\nAfter ${waitMs / 1000} s, those trials of ${needs} are left unrun.`);
    else if (route.unservedMs >= PATIENCE_MS && complaint !== route.complaint) {
      route.complaint = complaint;
      warn(`${complaint}\nWaiting up to ${waitMs / 1000} s. To start one: bench worker --queue ${shown}`);
    }
  }

  private watchServer(): void {
    const { waitMs, warn } = this.options;
    const { silentMs } = this.pulse;
    if (silentMs < PATIENCE_MS || this.link.closed) return;
    const silence = `The queue at ${this.link.address.shown} does not answer${this.lastFailure}.`;
    if (this.cancelled || this.closing || silentMs >= waitMs) {
      if (!this.closing) warn(`${silence} Trials that workers have begun may go on, and a resumed run collects them.`);
      this.link.close();
      for (const { bell } of this.followers.values()) bell.ring();
    } else if (!this.toldOfOutage) {
      this.toldOfOutage = true;
      warn(`${silence} Waiting up to ${waitMs / 1000} s.`);
    }
  }
}
