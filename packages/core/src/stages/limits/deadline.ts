/** The agent's time limit. Its clock stands while the gateway waits out a provider's rate limit. */
export class Deadline {
  private endsAt = 0;
  private pausedUntil = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly ms: number) {}

  start(onExpiry: () => void): void {
    this.endsAt = performance.now() + this.ms;
    const check = (): void => {
      const left = this.endsAt - performance.now();
      if (left > 0) this.timer = setTimeout(check, left);
      else onExpiry();
    };
    check();
  }

  /** Waits that overlap, as those of parallel subagents do, count once. */
  pause(ms: number): void {
    const now = performance.now();
    this.endsAt += Math.max(0, now + ms - Math.max(now, this.pausedUntil));
    this.pausedUntil = Math.max(this.pausedUntil, now + ms);
  }

  clear(): void {
    clearTimeout(this.timer);
  }
}
