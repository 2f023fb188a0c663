import { escapeRestLength, LONGEST_ESCAPE } from './escapes.js';

/** Keeps the end of a stream in bounded memory, however small its chunks are. */
export class Tail {
  private bytes = Buffer.alloc(0);
  private size = 0;

  constructor(private readonly limit: number) {}

  push(chunk: Buffer): void {
    if (this.size + chunk.length > this.bytes.length) {
      const kept = this.last(this.limit + LONGEST_ESCAPE);
      const room = 2 * kept.length + chunk.length;
      if (room > this.bytes.length) this.bytes = Buffer.allocUnsafe(room);
      this.size = kept.copy(this.bytes);
    }
    this.size += chunk.copy(this.bytes, this.size);
  }

  clear(): void {
    this.size = 0;
  }

  /** It never starts inside a colour code. */
  text(): string {
    const kept = this.last(this.limit).toString();
    const dropped = this.last(this.limit + LONGEST_ESCAPE).subarray(0, -this.limit);
    return kept.slice(escapeRestLength(dropped.toString(), kept));
  }

  private last(length: number): Buffer {
    return this.bytes.subarray(Math.max(0, this.size - length), this.size);
  }
}
