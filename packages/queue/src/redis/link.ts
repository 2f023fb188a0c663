import { once } from 'node:events';
import { isIP } from 'node:net';
import { BenchError, messageOf, systemCode } from '@bench/core/system';
import { Redis } from 'ioredis';
import { type Address, PASSWORD_VARIABLE } from './address.js';

const CONNECT_SECONDS = 5;
const RECONNECT_MS = 250;

/** A process's connections to the server. During an outage, commands wait until it ends or the link is closed. */
export class Link {
  readonly commands: Redis;
  /** Carries files and evidence, so that a large upload cannot delay the renewal of a lease. */
  readonly bulk: Redis;
  readonly subscriber: Redis;
  /** When the server last came back, by `performance.now()`. */
  restoredAt = Number.NEGATIVE_INFINITY;
  private state: 'opening' | 'open' | 'closed' = 'opening';

  private constructor(readonly address: Address) {
    const { host, port, db, username, password, tls } = address;
    const connection = (): Redis =>
      new Redis({
        host,
        port,
        db,
        username,
        password,
        tls: tls ? { servername: isIP(host) ? undefined : host } : undefined,
        lazyConnect: true,
        maxRetriesPerRequest: null,
        retryStrategy: () => (this.state === 'open' ? RECONNECT_MS : null),
      })
        // The coordinator and the workers detect an outage through their heartbeats instead.
        .on('error', () => {})
        .on('ready', () => this.closed && this.close());
    this.commands = connection();
    this.bulk = connection();
    this.subscriber = connection();
  }

  /** @throws BenchError when the server does not answer, or refuses the login */
  static async open(address: Address): Promise<Link> {
    const link = new Link(address);
    const signal = AbortSignal.timeout(CONNECT_SECONDS * 1000);
    try {
      // One by one: a TLS socket that is closed during a failing handshake raises an error that ioredis does not catch.
      for (const redis of link.connections) {
        // `connect` says only that the connection is closed. The cause comes first, as an event that rejects `once`.
        await Promise.all([once(redis, 'ready', { signal }), redis.connect()]);
      }
    } catch (cause) {
      link.close();
      throw new BenchError(`The queue at ${address.shown} cannot be used: ${explain(cause, address, signal.aborted)}`);
    }
    link.state = 'open';
    link.commands.on('ready', () => {
      link.restoredAt = performance.now();
    });
    return link;
  }

  get closed(): boolean {
    return this.state === 'closed';
  }

  /** Rejects the commands that are waiting. */
  close(): void {
    this.state = 'closed';
    // A reconnecting client is ended by `retryStrategy`, because `disconnect` would leave its commands waiting.
    for (const redis of this.connections) if (!['reconnecting', 'end'].includes(redis.status)) redis.disconnect();
  }

  private get connections(): Redis[] {
    return [this.commands, this.bulk, this.subscriber];
  }
}

function explain(cause: unknown, { tls }: Address, timedOut: boolean): string {
  const message = messageOf(cause) || String(systemCode(cause));
  const login = `Give it in the URL, or in ${PASSWORD_VARIABLE}.`;
  if (message.includes('NOAUTH')) return `the server wants a password. ${login}`;
  if (message.includes('WRONGPASS')) return 'the server refused the user or the password.';
  if (/certificate/i.test(message)) return `${message}. NODE_EXTRA_CA_CERTS may name the file of a private authority.`;
  const scheme = tls ? 'For a server without TLS, write redis://.' : 'For a server with TLS, write rediss://.';
  if (timedOut) return `no answer in ${CONNECT_SECONDS} s. ${scheme}`;
  return /ECONNRESET|Connection is closed|SSL/.test(message) ? `${message.trim()}\n${scheme}` : message;
}
