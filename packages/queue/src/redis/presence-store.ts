import { z } from '@bench/core/spi';
import type { Redis } from 'ioredis';
import { PREFIX, parseJson, RETENTION_MS } from './protocol.js';

/** Must never change: every version of bench reads this from every other. `card` holds the status. */
const envelopeSchema = z.object({ version: z.string(), card: z.unknown() });

export interface Online<Status> {
  statuses: Map<string, Status>;
  /** The version of each run or worker whose status this version of bench cannot use, by name. */
  otherVersions: Map<string, string>;
}

/** Lists the runs, or the workers, that are online. Each announces a status, which expires unless it is renewed. */
export class PresenceStore<Status> {
  private readonly index: string;

  constructor(
    private readonly redis: Redis,
    kind: 'runs' | 'workers',
    private readonly schema: z.ZodType<Status>,
    private readonly version: string,
  ) {
    this.index = `${PREFIX}:${kind}`;
  }

  async announce(name: string, status: Status, leaseMs: number): Promise<void> {
    await Promise.all([
      this.redis.set(this.keyOf(name), JSON.stringify({ version: this.version, card: status }), 'PX', leaseMs),
      this.redis.sadd(this.index, name),
      this.redis.pexpire(this.index, RETENTION_MS),
    ]);
  }

  async leave(name: string): Promise<void> {
    await Promise.all([this.redis.del(this.keyOf(name)), this.redis.srem(this.index, name)]);
  }

  async read(): Promise<Online<Status>> {
    const names = await this.redis.smembers(this.index);
    const texts = names.length > 0 ? await this.redis.mget(names.map((name) => this.keyOf(name))) : [];
    const online: Online<Status> = { statuses: new Map(), otherVersions: new Map() };
    for (const [index, name] of names.entries()) {
      const envelope = parseJson(envelopeSchema, texts[index]);
      const status = envelope?.version === this.version ? this.schema.safeParse(envelope.card).data : undefined;
      if (status) online.statuses.set(name, status);
      else if (envelope) online.otherVersions.set(name, envelope.version);
      else await this.redis.srem(this.index, name);
    }
    return online;
  }

  private keyOf(name: string): string {
    return `${this.index}:${name}`;
  }
}
