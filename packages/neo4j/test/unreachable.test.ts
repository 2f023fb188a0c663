import { expect, test } from 'vitest';
import { sink } from '../src/sink.js';
import { freePort, silentPort } from './server.js';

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

test('gives up on a silent server at the time limit', async () => {
  await expect(write(await silentPort(), { signal: AbortSignal.timeout(200) })).rejects.toThrow(
    'aborted due to timeout',
  );
});
