import { randomUUID } from 'node:crypto';
import { messageOf, sha256 } from '@bench/core/system';
import { GRACE_MS, Heartbeat } from '../redis/heartbeat.js';
import { openQueue, removeQueue } from '../redis/job-queue.js';
import type { Link } from '../redis/link.js';
import {
  type AttemptMessage,
  attemptMessageSchema,
  parseJson,
  runChannelOf,
  WORKERS_CHANNEL,
  type WorkerNotice,
} from '../redis/protocol.js';
import type { Stores } from '../redis/stores.js';
import type { Wakeup } from '../redis/wakeup.js';
import { isServed, type Route, whyUnserved } from './route.js';

/** After a reconnection, workers get this long to restore their leases before a job is added again. */
const SETTLE_MS = 2000;

export interface CoordinatorSessionOptions {
  /** The version of bench. Workers of another version get no trials. */
  version: string;
  /** The workers consider the coordinator dead after this long without a heartbeat. */
  leaseMs: number;
  /** How long trials wait for a worker that can take them, or for the server, before they are left unrun. */
  waitMs: number;
  warn(message: string): void;
}

/** An attempt whose result the coordinator is waiting for. */
export interface TrackedAttempt {
  wakeup: Wakeup;
  inbox: AttemptMessage[];
  /** The route of its job. Unset while a worker holds the lease. */
  waitingOn?: Route;
}

/** One start or resume of a run: publishes the run's status, owns its job queues and receives workers' messages. */
export class CoordinatorSession {
  readonly id = randomUUID();
  /** By attempt id. */
  readonly tracked = new Map<string, TrackedAttempt>();
  readonly opened: Promise<unknown>;
  private readonly routes = new Map<string, Route>();
  private readonly heartbeat: Heartbeat;
  private readonly warnedWorkers = new Set<string>();
  private cancelled = false;
  private closing = false;
  private warnedOfOutage = false;
  private lastFailure = '';

  constructor(
    private readonly link: Link,
    private readonly stores: Stores,
    readonly run: { id: string; metered: boolean },
    private readonly options: CoordinatorSessionOptions,
  ) {
    this.heartbeat = new Heartbeat(options.leaseMs);
    link.subscriber.on('message', (_channel, text) => this.onMessage(parseJson(attemptMessageSchema, text)));
    this.opened = link.subscriber.subscribe(runChannelOf(run.id));
    this.heartbeat.start({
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

  hasTimedOut({ unservedMs }: Route): boolean {
    return unservedMs >= this.options.waitMs;
  }

  routeFor(harnesses: string[], refusals: ReadonlyMap<string, string>): Route {
    const except = [...refusals.keys()].sort();
    const name = `lane-${sha256(JSON.stringify([this.id, harnesses, except])).slice(0, 16)}`;
    const known = this.routes.get(name);
    if (known) return known;
    const spec = { name, harnesses, except };
    const route = { spec, queue: openQueue(this.link, name), refusals, unservedMs: 0 };
    this.routes.set(name, route);
    this.announceNow();
    return route;
  }

  async notifyWorkers(notice: WorkerNotice): Promise<void> {
    await this.link.commands.publish(WORKERS_CHANNEL, notice);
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
    // The run's status is left to expire, so that a slow worker still learns of a cancellation.
    await Promise.allSettled([this.announce(), ...queues.map(removeQueue), this.notifyWorkers('card')]);
    this.heartbeat.stop();
  }

  private onMessage(message: AttemptMessage | undefined): void {
    if (!message) return;
    const tracked = this.tracked.get(message.attempt);
    tracked?.inbox.push(message);
    tracked?.wakeup.notify();
  }

  private announce(): Promise<void> {
    const { id, cancelled, run } = this;
    const specs = [...this.routes.values()].map(({ spec }) => spec);
    const status = { sitting: id, lanes: specs, metered: run.metered, cancelled };
    return this.stores.runs.announce(run.id, status, this.options.leaseMs);
  }

  /** A failure is ignored, because the next heartbeat announces the status again. */
  private announceNow(): void {
    void Promise.allSettled([this.announce(), this.notifyWorkers('card')]);
  }

  private async beat(): Promise<void> {
    await this.announce();
    const workers = await this.stores.workers.read();
    const { version, warn } = this.options;
    if (this.warnedOfOutage) warn(`The queue at ${this.link.address.shown} is back.`);
    this.warnedOfOutage = false;
    this.lastFailure = '';
    for (const [name, other] of workers.otherVersions) {
      if (!this.warnedWorkers.has(name))
        warn(`${name} gets no trials: it runs bench ${other}, and this is ${version}.`);
      this.warnedWorkers.add(name);
    }
    const awaited = new Set([...this.tracked.values()].map(({ waitingOn }) => waitingOn));
    for (const route of this.routes.values()) {
      if (isServed(route, workers)) Object.assign(route, { unservedMs: 0, warning: undefined });
      else if (awaited.has(route) && !this.hasTimedOut(route))
        this.warnUnserved(route, whyUnserved(route, workers, version));
    }
    // Removing a queue pauses it first. A worker that thought this run dead may have died in mid-removal.
    for (const route of awaited) if (await route?.queue.isPaused()) await route?.queue.resume();
    for (const { wakeup } of this.tracked.values()) wakeup.notify();
  }

  private warnUnserved(route: Route, reasons: string[]): void {
    const { waitMs, warn } = this.options;
    const { shown } = this.link.address;
    route.unservedMs += this.heartbeat.intervalMs;
    const needs = route.spec.harnesses.join(' and ');
    const heading = reasons.length > 0 ? `No worker can take trials of ${needs}:` : `No worker is present at ${shown}.`;
    const warning = [heading, ...reasons.map((reason) => reason.replaceAll('\n', '\n    '))].join('\n  ');
    if (this.hasTimedOut(route)) warn(`${warning}\nAfter ${waitMs / 1000} s, those trials of ${needs} are left unrun.`);
    else if (route.unservedMs >= GRACE_MS && warning !== route.warning) {
      route.warning = warning;
      warn(`${warning}\nWaiting up to ${waitMs / 1000} s. To start one: bench worker --queue ${shown}`);
    }
  }

  private watchServer(): void {
    const { waitMs, warn } = this.options;
    const { silentMs } = this.heartbeat;
    if (silentMs < GRACE_MS || this.link.closed) return;
    const silence = `The queue at ${this.link.address.shown} does not answer${this.lastFailure}.`;
    if (this.cancelled || this.closing || silentMs >= waitMs) {
      if (!this.closing) warn(`${silence} Trials that workers have begun may go on, and a resumed run collects them.`);
      this.link.close();
      for (const { wakeup } of this.tracked.values()) wakeup.notify();
    } else if (!this.warnedOfOutage) {
      this.warnedOfOutage = true;
      warn(`${silence} Waiting up to ${waitMs / 1000} s.`);
    }
  }
}
