import { once } from 'node:events';
import { createServer } from 'node:net';
import { execa, type ResultPromise } from 'execa';
import { onTestFinished } from 'vitest';
import { project } from './project.js';

/**
 * A Valkey server of the test's own on loopback, which goes when the test ends. It stores nothing unless it
 * `persists`. `tls` names its `cert` and `key` files. After `stop`, which is a kill, `start` brings it back.
 */
export async function startValkey({ password = '', persists = false, tls = undefined } = {}) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = probe.address();
  const port = typeof address === 'object' && address?.port;
  await once(probe.close(), 'close');

  const settings = {
    bind: '127.0.0.1',
    port: tls ? 0 : port,
    save: '',
    requirepass: password,
    ...(persists && { appendonly: 'yes', appendfsync: 'always' }),
    ...(tls && { 'tls-port': port, 'tls-cert-file': tls.cert, 'tls-key-file': tls.key, 'tls-auth-clients': 'no' }),
  };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const cwd = project();
  let server: ResultPromise;
  const start = () => {
    server = execa('valkey-server', args, { cwd, reject: false });
    return new Promise((resolve, reject) => {
      server.stdout.on('data', (chunk) => String(chunk).includes('Ready to accept connections') && resolve(undefined));
      server.then(({ message, stdout }) => reject(new Error(`Valkey did not start: ${message ?? stdout}`)));
    });
  };
  const stop = async () => {
    server.kill('SIGKILL');
    await server;
  };
  onTestFinished(stop);
  await start();
  const login = password && `:${encodeURIComponent(password)}@`;
  return { url: `${tls ? 'rediss' : 'redis'}://${login}127.0.0.1:${port}`, port, start, stop };
}
