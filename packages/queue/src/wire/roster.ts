import { z } from '@bench/core/spi';
import type { Redis } from 'ioredis';
import { KEEP_MS, PREFIX, parsed } from './protocol.js';

/** Every version of bench must be able to read this much of any other. */
const envelopeSchema = z.object({ version: z.string(), card: z.unknown() });

export interface Present<Card> {
  cards: Map<string, Card>;
  /** The versions of those that run another bench, by name. */
  strangers: Map<string, string>;
}

/** Who is present, of the runs or of the workers. A card that is not renewed lapses. */
export class Roster<Card> {
  private readonly index: string;

  constructor(
    private readonly redis: Redis,
    kind: 'runs' | 'workers',
    private readonly schema: z.ZodType<Card>,
    private readonly version: string,
  ) {
    this.index = `${PREFIX}:${kind}`;
  }

  async announce(name: string, card: Card, leaseMs: number): Promise<void> {
    await Promise.all([
      this.redis.set(this.keyOf(name), JSON.stringify({ version: this.version, card }), 'PX', leaseMs),
      this.redis.sadd(this.index, name),
      this.redis.pexpire(this.index, KEEP_MS),
    ]);
  }

  async leave(name: string): Promise<void> {
    await Promise.all([this.redis.del(this.keyOf(name)), this.redis.srem(this.index, name)]);
  }

  async read(): Promise<Present<Card>> {
    const names = await this.redis.smembers(this.index);
    const texts = names.length > 0 ? await this.redis.mget(names.map((name) => this.keyOf(name))) : [];
    const present: Present<Card> = { cards: new Map(), strangers: new Map() };
    for (const [index, name] of names.entries()) {
      const envelope = parsed(envelopeSchema, texts[index]);
      const card = envelope?.version === this.version ? this.schema.safeParse(envelope.card).data : undefined;
      if (card) present.cards.set(name, card);
      else if (envelope) present.strangers.set(name, envelope.version);
      else await this.redis.srem(this.index, name);
    }
    return present;
  }

  private keyOf(name: string): string {
    return `${this.index}:${name}`;
  }
}
