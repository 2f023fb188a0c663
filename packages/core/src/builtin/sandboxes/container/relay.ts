// A container's image may have no Node, and no socket can be handed through an engine. So bench's own Node is mounted
// with its libraries, and relays each exit of the closed network to a Unix socket in a shared folder.
import { once } from 'node:events';
import { chmodSync, closeSync, mkdirSync, openSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename } from 'node:path';
import { z } from 'zod';
import type { NetworkExit } from '../../../spec/spi/sandbox.js';
import type { Engine } from './engine.js';
import { bindFlag } from './mounts.js';

/** Nothing here is named `node`, since agents clean up with `pkill -f node`. */
const RUNTIME_DIR = '/.bench/relay';
const SOCKETS_DIR = '/.bench/exits';
/** The relay's name in the list of processes. */
export const RELAY_TITLE = 'bench-relay';
const LOADER = /^ld[-.]/;
const OWN_NETWORK = { podman: 'private', docker: 'bridge' };

let libraries: string[] | undefined;

function runtimeLibraries(): string[] {
  libraries ??= z
    .object({ sharedObjects: z.array(z.string()) })
    .parse(process.report.getReport())
    .sharedObjects.filter((path) => path.startsWith('/') && !path.endsWith('.node'));
  return libraries;
}

/** Runs inside the container, from its source text, so it may use nothing from this file. */
function relay(title: string, exits: { host: string; port: number; path: string }[]): void {
  process.title = title;
  const net = process.getBuiltinModule('net');
  let left = exits.length;
  for (const { host, port, path } of exits) {
    const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (inside) => {
      const outside = net.connect({ path, allowHalfOpen: true });
      inside.on('error', () => outside.destroy()).pipe(outside);
      outside.on('error', () => inside.destroy()).pipe(inside);
    });
    server.listen(port, host, () => --left || process.stdout.write('ready\n'));
  }
}

/**
 * The `run` arguments of a container with a loopback of its own, and the relay. `folder` is made for the sockets.
 * @param isOpen also gives it the engine's usual way to other machines
 */
export function relayFlags(engine: Engine, folder: string, isOpen: boolean): string[] {
  mkdirSync(folder, { recursive: true });
  return [
    `--network=${isOpen ? OWN_NETWORK[engine.name] : 'none'}`,
    bindFlag(folder, SOCKETS_DIR, 'read'),
    bindFlag(process.execPath, `${RUNTIME_DIR}/relay`, 'read'),
    ...runtimeLibraries().map((path) => bindFlag(realpathSync(path), `${RUNTIME_DIR}/${basename(path)}`, 'read')),
  ];
}

/** Opens the exits for one command. `words` go before that command, and start the relay. */
export async function openRelay(
  folder: string,
  exits: readonly NetworkExit[],
): Promise<{ words: string[]; close(): void }> {
  // A socket's path may have 107 bytes, so it is given through the folder's descriptor.
  const descriptor = openSync(folder, 'r');
  const servers = exits.map(({ accept }) => createServer({ allowHalfOpen: true }, accept));
  const close = (): void => {
    for (const server of servers) server.close();
    closeSync(descriptor);
  };
  try {
    for (const [index, server] of servers.entries()) {
      const path = `/proc/self/fd/${descriptor}/${index}`;
      await once(server.listen(path), 'listening');
      chmodSync(path, 0o666);
    }
  } catch (error) {
    close();
    throw error;
  }

  const addresses = exits.map(({ host, port }, index) => ({ host, port, path: `${SOCKETS_DIR}/${index}` }));
  const loader = runtimeLibraries()
    .map((path) => basename(path))
    .find((name) => LOADER.test(name));
  const start = `${loader ? `${RUNTIME_DIR}/${loader} --library-path ${RUNTIME_DIR} ` : ''}${RUNTIME_DIR}/relay`;
  const script = `(unset NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_USE_ENV_PROXY LD_PRELOAD
  OPENSSL_CONF=/dev/null ${start} -e "$1" </dev/null 2>/dev/null &) | read -r ready ||
  { echo 'bench-exec: the relay of the closed network did not start' >&2; exit 1; }
shift; exec "$@"`;
  return {
    words: ['/bin/sh', '-c', script, 'bench-exec', `(${relay})('${RELAY_TITLE}', ${JSON.stringify(addresses)})`],
    close,
  };
}
