import type { Redis } from 'ioredis';
import { PREFIX, RETENTION_MS } from './protocol.js';

/** The server has lost a packed task or one of its blobs. The coordinator uploads it again. */
export class MissingBlobError extends Error {}

/** Named blobs on the server. Each expires after `RETENTION_MS`. */
export class BlobStore {
  constructor(
    private readonly redis: Redis,
    private readonly kind: 'files' | 'parcels' | 'evidence',
  ) {}

  async put(name: string, bytes: Buffer | string): Promise<void> {
    await this.redis.set(this.keyOf(name), bytes, 'PX', RETENTION_MS);
  }

  async get(name: string): Promise<Buffer | undefined> {
    return (await this.redis.getBuffer(this.keyOf(name))) ?? undefined;
  }

  async getOrThrow(name: string): Promise<Buffer> {
    const bytes = await this.get(name);
    if (!bytes) throw new MissingBlobError('the server no longer has its files');
    return bytes;
  }

  /** Resets the blob's expiry. False when the server does not have it. */
  async refresh(name: string): Promise<boolean> {
    return (await this.redis.pexpire(this.keyOf(name), RETENTION_MS)) === 1;
  }

  async remove(name: string): Promise<void> {
    await this.redis.unlink(this.keyOf(name));
  }

  private keyOf(name: string): string {
    return `${PREFIX}:${this.kind}:${name}`;
  }
}
