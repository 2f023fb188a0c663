import { addRelayed, beginRelayed, removeRelayed } from '@bench/core/records';
import type { Attempt, AttemptListener } from '@bench/runner';
import { type AttemptMessage, workerOf } from '../redis/protocol.js';

/** Reports a remote attempt's start, progress and loss to the scheduler, as a local attempt would. */
export class ProgressRelay {
  private current: { holder: string; listener: AttemptListener } | undefined;

  constructor(private readonly attempt: Attempt) {}

  async heldBy(holder: string): Promise<void> {
    if (holder === this.current?.holder) return;
    await this.abandon(this.current && `${workerOf(this.current.holder)} was lost`);
    this.current = { holder, listener: this.attempt.begin() };
    beginRelayed(this.attempt.trialDir);
  }

  async abandon(reason?: string): Promise<void> {
    const listener = this.current?.listener;
    this.current = undefined;
    removeRelayed(this.attempt.trialDir);
    await listener?.onAbandoned(reason);
  }

  forward({ holder, news: progress }: AttemptMessage): void {
    const { current } = this;
    if (holder !== current?.holder) return;
    const { listener } = current;
    if (progress?.kind === 'event') {
      addRelayed(this.attempt.trialDir, progress.event);
      listener.onEvent(progress.event);
    }
    if (progress?.kind === 'hop') listener.onHop(progress.number, progress.hopKind);
    if (progress?.kind === 'charge') listener.onCharge(progress.charge);
  }
}
