import { once } from 'node:events';
import { connect } from 'node:net';
import { messageOf } from '../../system/errors.js';
import { portOf } from './address.js';

const PROBE_TIMEOUT_MS = 5000;

/** Why a server is not ready; undefined when it is. With no path, it only has to accept a connection. */
export async function notReady(url: string, path?: string): Promise<string | undefined> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  try {
    if (path === undefined) {
      const socket = connect(portOf(url), new URL(url).hostname.replace(/^\[|\]$/g, ''));
      await once(socket, 'connect', { signal }).finally(() => socket.destroy());
      return undefined;
    }
    const response = await fetch(url + path, { signal, redirect: 'manual', headers: { connection: 'close' } });
    await response.body?.cancel();
    return response.ok ? undefined : `${path} answers with status ${response.status}`;
  } catch (error) {
    return messageOf((error instanceof Error && error.cause) || error);
  }
}
