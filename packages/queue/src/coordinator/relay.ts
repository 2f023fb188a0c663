import type { Attempt, AttemptListener } from '@bench/runner';
import { type Note, workerOf } from '../wire/protocol.js';

/** Tells the scheduler who has an attempt and what it does, as if it ran here. */
export class Relay {
  private current: { holder: string; listener: AttemptListener } | undefined;

  constructor(private readonly attempt: Attempt) {}

  async heldBy(holder: string): Promise<void> {
    if (holder === this.current?.holder) return;
    await this.abandon(this.current && `${workerOf(this.current.holder)} was lost`);
    this.current = { holder, listener: this.attempt.begin() };
  }

  async abandon(reason?: string): Promise<void> {
    const listener = this.current?.listener;
    this.current = undefined;
    await listener?.onAbandoned(reason);
  }

  pass({ holder, news }: Note): void {
    const { current } = this;
    if (holder !== current?.holder) return;
    const { listener } = current;
    if (news?.kind === 'event') listener.onEvent(news.event);
    if (news?.kind === 'hop') listener.onHop(news.number, news.hopKind);
    if (news?.kind === 'charge') listener.onCharge(news.charge);
  }
}
