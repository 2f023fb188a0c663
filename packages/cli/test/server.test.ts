import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { notReady } from '../../core/src/host/servers/readiness.js';

/** Not ready at first. It counts visits in its store, and /quit ends it. */
const SERVER = `
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
const file = process.env.BENCH_STORE_ROOT + '/visits';
let probes = 0;
createServer((request, response) => {
  if (request.url === '/health') return response.writeHead(++probes < 3 ? 503 : 200).end();
  if (request.url === '/quit') process.exit(7);
  appendFileSync(file, 'x');
  response.end('visits ' + readFileSync(file, 'utf8').length + ' at ' + request.headers.host);
}).listen(process.argv[2], '127.0.0.1', () => console.log('listening'));
`;

const visit = (path = '') =>
  shellAgent(
    `node -e 'fetch(process.argv[1]).then((it) => it.text()).then(console.log, () => {})' "$(cat url)${path}"`,
  );
const served = (changes = {}) => ({
  id: 'served',
  prompt: 'Visit.',
  agent: visit(),
  workspace: { files: { url: '{{server_url}}' } },
  server: { command: ['node', 'server.mjs', '{{port}}'], ready: { path: '/health' } },
  store_root: 'stores',
  evaluation: [{ name: 'answer_contains', params: { text: 'visits 1 ' } }],
  ...changes,
});

async function listening(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { server, port: server.address().port };
}

async function run(task, ...flags) {
  const cwd = project({ 'task.yaml': task, 'server.mjs': SERVER });
  const ran = await bench(['run', '--trials', '2', '--json', ...flags], { cwd });
  const { run_dir } = JSON.parse(ran.stdout);
  const read = (number, name) => readFileSync(join(run_dir, 'trials/served/default', String(number), name), 'utf8');
  const urls = () =>
    [1, 2].map((number) => `http://${JSON.parse(read(number, 'result.json')).answer.split(' at ')[1].trim()}`);
  return { ...ran, cwd, read, urls };
}

test('concurrent trials get a server and a store each, and neither is left', async () => {
  const { exitCode, stderr, cwd, read, urls } = await run(served(), '--start-server');

  expect(exitCode, stderr).toBe(0);
  expect(new Set(urls()).size).toBe(2);
  for (const url of urls()) expect(await notReady(url)).toContain('ECONNREFUSED');
  expect(read(1, 'server.log')).toBe('listening\n');
  expect(readdirSync(join(cwd, 'stores'))).toEqual([]);
});

test('on a chosen port the trials take turns, and a port that is in use is refused', async () => {
  const { server, port } = await listening();
  const refused = await run(served(), '--start-server', '--server-port', String(port));
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toContain(`something is listening at http://127.0.0.1:${port} already`);

  await once(server.close(), 'close');
  const { exitCode, stderr, urls } = await run(served(), '--start-server', '--server-port', String(port));
  expect(exitCode, stderr).toBe(0);
  expect(urls()).toEqual([1, 2].map(() => `http://127.0.0.1:${port}`));
});

test('a server that is running already serves one trial at a time, also of two runs, and is left running', async () => {
  let [busy, most] = [0, 0];
  const { port } = await listening((request, response) => {
    if (request.url === '/health') return response.end();
    most = Math.max(most, ++busy);
    setTimeout(() => response.end(`visits ${busy--} at here`), 500);
  });
  const runs = await Promise.all([1, 2].map(() => run(served(), '--server-url', `http://127.0.0.1:${port}/`)));

  for (const { exitCode, stderr } of runs) expect(exitCode, stderr).toBe(0);
  expect(most).toBe(1);
  expect(await notReady(`http://127.0.0.1:${port}`, '/health')).toBeUndefined();
});

test.each([
  [served(), [], 'has no address'],
  [served({ server: { default_port: 1 } }), [], 'no server is ready at http://127.0.0.1:1'],
  [served({ server: { default_port: 1 } }), ['--start-server'], 'has no command'],
  [served(), ['--server-url', 'localhost:80'], 'is no HTTP URL'],
  [served(), ['--start-server', '--server-url', 'http://127.0.0.1:1'], 'running already'],
  [served({ server: undefined }), [], '{{server_url}} has no value'],
])('plan refuses case %#', async (task, flags, message) => {
  const { exitCode, stderr } = await bench(['plan', ...flags], { cwd: project({ 'task.yaml': task }) });
  expect(exitCode).toBe(2);
  expect(stderr).toContain(message);
});

test.each([
  ['cannot start', { server: { command: ['no-such-server'] } }],
  ['exited 3 before it was ready', { server: { command: ['sh', '-c', 'exit 3'] } }],
  ['was not ready in 0.2 s', { server: { command: ['sleep', '600'], ready: { timeout_seconds: 0.2 } } }],
  ['exited 7 during the trial', { agent: visit('/quit') }],
])('a server that %s is an error', async (message, changes) => {
  const { result } = await trial(served(changes), { 'server.mjs': SERVER }, { server: { start: true } });
  expect(result).toMatchObject({ outcome: 'error', error: { code: 'server_failed' } });
  expect(result.error.message).toContain(message);
});
