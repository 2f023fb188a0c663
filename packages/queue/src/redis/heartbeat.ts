const MAX_INTERVAL_MS = 1000;
/** A shorter outage, or lack of workers, gets no warning. A process that is shutting down waits no longer than this. */
export const GRACE_MS = 3000;

/** Contacts the server several times in each lease period, and tracks how long the server has not answered. */
export class Heartbeat {
  readonly intervalMs: number;
  /** Counted in intervals and not by the clock, so that a pause of this process does not look like an outage. */
  silentMs = 0;
  private timer: NodeJS.Timeout | undefined;
  private isBeating = false;

  constructor(leaseMs: number) {
    this.intervalMs = Math.min(MAX_INTERVAL_MS, leaseMs / 4);
  }

  /** Calls `tick` at every interval, and then `beat` unless the previous `beat` is still pending. */
  start({ beat, tick, failed }: { beat(): Promise<void>; tick(): void; failed(error: unknown): void }): void {
    this.timer = setInterval(async () => {
      this.silentMs += this.intervalMs;
      tick();
      if (this.isBeating) return;
      this.isBeating = true;
      try {
        await beat();
        this.silentMs = 0;
      } catch (error) {
        failed(error);
      }
      this.isBeating = false;
    }, this.intervalMs);
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
