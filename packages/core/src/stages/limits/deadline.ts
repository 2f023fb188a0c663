/** The agent's time limit. Its clock stands between messages, and while the gateway waits out a rate limit. */
export class Deadline {
  private endsAt = 0;
  private pausedUntil = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private leftMs: number) {}

  /** Starts the clock, with the time that was left when it was last stopped. */
  start(onExpiry: () => void): void {
    this.endsAt = performance.now() + this.leftMs;
    const check = (): void => {
      const left = this.endsAt - performance.now();
      if (left > 0) this.timer = setTimeout(check, left);
      else onExpiry();
    };
    this.timer = setTimeout(check, this.leftMs);
  }

  /** Waits that overlap, as those of parallel subagents do, count once. */
  pause(ms: number): void {
    const now = performance.now();
    this.endsAt += Math.max(0, now + ms - Math.max(now, this.pausedUntil));
    this.pausedUntil = Math.max(this.pausedUntil, now + ms);
  }

  stop(): void {
    if (this.timer) this.leftMs = Math.max(0, this.endsAt - performance.now());
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
