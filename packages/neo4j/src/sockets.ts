import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { Socket } from 'node:net';

/**
 * Runs `work`, then destroys the sockets that it opened. The driver (6.3) neither times out nor closes a connection
 * whose handshake gets no answer, as from a paused container, and that socket would keep the process alive for ever.
 */
export async function closingSockets<Result>(work: () => Promise<Result>): Promise<Result> {
  const scope = new AsyncLocalStorage<Socket[]>();
  const sockets: Socket[] = [];
  const collect = (message: unknown): void => {
    if (message instanceof Object && 'socket' in message && message.socket instanceof Socket) {
      scope.getStore()?.push(message.socket);
    }
  };
  subscribe('net.client.socket', collect);
  try {
    return await scope.run(sockets, work);
  } finally {
    unsubscribe('net.client.socket', collect);
    scope.disable();
    for (const socket of sockets) socket.destroy();
  }
}
