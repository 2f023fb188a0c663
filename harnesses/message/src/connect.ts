import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { DEFAULT_URL, isServerUrl, type Options, URL_FORM } from './options.js';

const CONNECT_SECONDS = 5;
const RECONNECTS = 5;
const RECONNECT_PAUSE_MS = 400;

export interface Server {
  redis: Redis;
  /** Host and port: the URL may hold a password. */
  address: string;
}

/** A server that is not there fails at once. A connection that drops later is tried again for a short while. */
export async function connect({ url: written, url_env }: Options): Promise<Server> {
  const url = url_env === undefined ? (written ?? DEFAULT_URL) : process.env[url_env]?.trim();
  if (!url) throw new Error(`${url_env} is not set, and agent.options.url_env names it`);
  if (!isServerUrl(url)) throw new Error(`${url_env} must hold ${URL_FORM}, with a password percent-encoded`);

  const address = new URL(url).host;
  let connected = false;
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => (connected && attempt <= RECONNECTS ? RECONNECT_PAUSE_MS : null),
  });
  // `connect` itself says only that the connection is closed. The cause comes as an event.
  const cause = new Promise<string>((resolve) =>
    redis.on('error', (error: NodeJS.ErrnoException) => resolve(error.message || String(error.code))),
  );
  const failure = await Promise.race([
    cause,
    redis.connect().catch((error: Error) => error.message),
    sleep(CONNECT_SECONDS * 1000, `no answer in ${CONNECT_SECONDS} s`),
  ]);
  if (failure) throw new Error(`cannot connect to the queue's server at ${address}: ${failure}`);
  connected = true;
  return { redis, address };
}
