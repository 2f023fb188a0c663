/** Wakes one waiting loop. After a `notify` that comes while the loop is busy, its next `wait` returns at once. */
export class Wakeup {
  private notified = false;
  private wake: (() => void) | undefined;

  notify(): void {
    this.notified = true;
    this.wake?.();
  }

  async wait(): Promise<void> {
    if (!this.notified) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    this.notified = false;
  }
}
