import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { sink } from '../src/sink.js';
import { freePort } from './server.js';

const write = (port, { env = { NEO4J_PASSWORD: 'secret' }, signal = new AbortController().signal } = {}) =>
  sink.write([], { options: sink.options.parse({ url: `bolt://127.0.0.1:${port}` }), env, signal });

test.each([
  [{ url: 'http://localhost:7474' }, 'must be a Bolt address'],
  [{ url: 'localhost:7687' }, 'must be a Bolt address'],
  [{ url: 'bolt://localhost:port' }, 'must be a Bolt address'],
  [{ url: 'bolt://neo4j:secret@localhost' }, 'must hold no login'],
  [{ url: 'bolt://localhost', password: 'secret' }, 'password'],
  [{ url: 'bolt://localhost', password_env: 'my secret' }, 'name of the variable'],
])('refuses %j', (options, reason) => {
  const { error } = sink.options.safeParse(options);
  expect(error?.message).toContain(reason);
  expect(error?.message).not.toContain('secret');
});

test('names the variable that lacks the password', async () => {
  await expect(write(await freePort(), { env: { NEO4J_PASSWORD: '' } })).rejects.toThrow('NEO4J_PASSWORD is not set');
});

test('names a server that is down', async () => {
  const port = await freePort();
  await expect(write(port)).rejects.toThrow(`bolt://127.0.0.1:${port} cannot be reached: connect ECONNREFUSED`);
});

async function silentServer() {
  const port = await freePort();
  const server = createServer().listen(port, '127.0.0.1');
  onTestFinished(() => void server.close());
  const connected = once(server, 'connection').then(([socket]) => ({ closed: once(socket.resume(), 'close') }));
  return { port, connected };
}

test('hangs up on a silent server at the time limit', async () => {
  const { port, connected } = await silentServer();
  const limit = new AbortController();
  const writing = write(port, { signal: limit.signal });
  const { closed } = await connected;
  limit.abort(new Error('time is up'));
  await expect(writing).rejects.toThrow('time is up');
  await closed;
});

test('gives up on a silent server without waiting for the time limit', async () => {
  const { port, connected } = await silentServer();
  const writing = write(port);
  const { closed } = await connected;
  await expect(writing).rejects.toThrow(/127\.0\.0\.1.*timed out/);
  await closed;
});
