import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { BenchError, messageOf, systemCode } from '../system/errors.js';
import { sha256 } from '../system/text/digest.js';

const LOOPBACK = '127.0.0.1';
/** An address is locked at the port that its hash picks. Two addresses that share a port only wait longer. */
const ADDRESS_LOCKS = { first: 16_000, count: 900 };
const ADDRESS_POLL_MS = 20;
/** Slot N is locked at the port `first + N`. */
const SLOT_LOCKS = { first: 17_000, count: 3000 };
/** Below the ephemeral port ranges of Linux and macOS. */
const PORTS = { first: 20_000, count: 12_000 };

/** A port and a slot number that no other trial on this machine gets until they are released. */
export interface PortLease {
  port: number;
  slot: number;
  release(): void;
}

interface Lock {
  number: number;
  release(): void;
}

/** The ports that this process has locked, so that it need not try to bind them. */
const held = new Set<number>();

/** Leases the lowest free slot and a random port, since a port that was just used may not be bindable yet. */
export async function leasePort(): Promise<PortLease> {
  const slot = await lockAmong('slot', SLOT_LOCKS, 0, async () => true);
  try {
    const port = await lockAmong('port', PORTS, randomInt(PORTS.count), acceptsServer);
    const release = (): void => {
      port.release();
      slot.release();
    };
    return { port: port.number, slot: slot.number - SLOT_LOCKS.first, release };
  } catch (error) {
    slot.release();
    throw error;
  }
}

/**
 * Waits until no other trial on this machine uses a server's address.
 * @returns a function that gives it up
 */
export async function leaseAddress(url: string, signal: AbortSignal): Promise<() => void> {
  const { hostname, port } = new URL(url);
  const hash = sha256(`${hostname === 'localhost' ? LOOPBACK : hostname}:${port}`);
  const number = ADDRESS_LOCKS.first + (Number.parseInt(hash.slice(0, 8), 16) % ADDRESS_LOCKS.count);
  for (;;) {
    const lock = await tryLock(number);
    if (lock) return lock.release;
    await sleep(ADDRESS_POLL_MS, undefined, { signal });
  }
}

async function lockAmong(
  what: string,
  { first, count }: typeof PORTS,
  start: number,
  isFit: (number: number) => Promise<boolean>,
): Promise<Lock> {
  for (let step = 0; step < count; step++) {
    const lock = await tryLock(first + ((start + step) % count));
    if (lock && (await isFit(lock.number))) return lock;
    lock?.release();
  }
  throw new BenchError(`no ${what} is free for a trial: ports ${first} to ${first + count - 1} are all in use`);
}

/** Locks by binding a UDP port, which works across users and is released however the process ends. */
async function tryLock(number: number): Promise<Lock | undefined> {
  if (held.has(number)) return undefined;
  held.add(number);
  const socket = createSocket('udp4').unref();
  const release = (): void => {
    socket.close();
    held.delete(number);
  };
  try {
    const bound = once(socket, 'listening');
    socket.bind({ address: LOOPBACK, port: number, exclusive: true });
    await bound;
    return { number, release };
  } catch (cause) {
    release();
    if (systemCode(cause) === 'EADDRINUSE') return undefined;
    throw new BenchError(`a port cannot be reserved for a trial: ${messageOf(cause)}`, { cause });
  }
}

function acceptsServer(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer((client) => client.destroy()).once('error', () => resolve(false));
    server.listen({ host: LOOPBACK, port, exclusive: true }, () => server.close(() => resolve(true)));
  });
}
