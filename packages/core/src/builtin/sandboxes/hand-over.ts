import type { Server } from 'node:net';
import type { NetworkExit } from '../../spec/spi/sandbox.js';

/**
 * Runs inside the sandbox, from its source text, so it may use nothing from this file. It listens at each address,
 * sends the socket to bench, and exits. The sockets stay in the sandbox's network, and no process of bench's does.
 */
function sendListeners(addresses: { host: string; port: number }[]): void {
  let left = addresses.length;
  for (const [index, address] of addresses.entries()) {
    const server = process.getBuiltinModule('node:net').createServer();
    server.listen(address, () => process.send?.(index, server, () => --left || process.exit()));
  }
}

/** The words to put before a command. They use the descriptors that `onListener` opens, and close them. */
export function handOverCommand(exits: readonly NetworkExit[]): string[] {
  const source = `(${sendListeners})(${JSON.stringify(exits.map(({ host, port }) => ({ host, port })))})`;
  // The command's NODE_ variables are not meant for this script. The last `exec` keeps the process's id.
  const script = `(unset NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_USE_ENV_PROXY; exec /proc/self/fd/6 -e "$1") </dev/null >/dev/null || exit
shift; unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE; exec "$@" 5>&- 6>&-`;
  return ['/bin/sh', '-c', script, 'bench-exec', source];
}

/** Takes the sockets that the sandbox sends, and passes their connections to the exits. */
export class Listeners {
  private readonly servers: Server[] = [];

  constructor(private readonly exits: readonly NetworkExit[]) {}

  get areOpen(): boolean {
    return this.servers.length === this.exits.length;
  }

  readonly take = (index: unknown, server: Server): void => {
    const exit = this.exits[Number(index)];
    this.servers.push(server);
    server.on('connection', (socket) => {
      // A client may end its half of a connection, and still wait for the answer.
      socket.allowHalfOpen = true;
      exit?.accept(socket.setNoDelay());
    });
  };

  close(): void {
    for (const server of this.servers) server.close();
  }
}
