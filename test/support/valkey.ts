import { once } from 'node:events';
import { createServer } from 'node:net';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { project } from './project.js';

/** A Valkey server of the test's own on loopback, which stores nothing and goes when the test ends. */
export async function startValkey({ password = '' } = {}) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = probe.address();
  const port = typeof address === 'object' && address?.port;
  await once(probe.close(), 'close');

  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--requirepass', password];
  const server = execa('valkey-server', args, { cwd: project(), reject: false });
  const stop = async () => {
    server.kill('SIGKILL');
    await server;
  };
  onTestFinished(stop);
  await new Promise((resolve, reject) => {
    server.stdout.on('data', (chunk) => String(chunk).includes('Ready to accept connections') && resolve(undefined));
    server.then(({ message, stdout }) => reject(new Error(`Valkey did not start: ${message ?? stdout}`)));
  });
  const login = password && `:${encodeURIComponent(password)}@`;
  return { url: `redis://${login}127.0.0.1:${port}`, port, stop };
}
