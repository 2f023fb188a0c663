import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createScriptedModel } from '@bench/mock-model';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { trial } from '../../../test/support/trial.js';
import opencode from '../src/index.js';
import { OFFLINE_ENV } from '../src/launch.js';
import { mock } from '../src/mock.js';

const PASSWORD = 'dummy: pässword';
const PATIENCE = { timeout: 60_000, interval: 50 };

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

function forward(incoming, response, url, relay = (reply) => reply.pipe(response)) {
  const outgoing = request(url, { method: incoming.method, headers: incoming.headers }, (reply) => {
    response.writeHead(reply.statusCode, reply.headers);
    relay(reply.on('error', () => response.destroy()));
  });
  incoming.pipe(outgoing.on('error', () => response.destroy()));
  response.on('close', () => outgoing.destroy());
}

let url = '';
/** The server's provider has one address for good, behind which each test puts its own script. */
let answerModelRequest = (_, response) => response.destroy();

beforeAll(async () => {
  const gateway = await listen((incoming, response) => answerModelRequest(incoming, response));
  const home = mkdtempSync(join(tmpdir(), 'bench-test-'));
  mkdirSync(join(home, '.config/opencode/node_modules'), { recursive: true });
  const lock = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };
  writeFileSync(join(home, '.config/opencode/package-lock.json'), JSON.stringify(lock));
  const model = { reasoning: true, cost: { input: 1, output: 5, cache_read: 0.1 } };
  const config = {
    enabled_providers: ['local'],
    provider: { local: { options: { baseURL: gateway.url, apiKey: 'dummy' }, models: { usual: model, other: model } } },
    model: 'local/usual',
    permission: { bash: 'ask' },
    share: 'disabled',
    snapshot: false,
  };
  const server = spawn('opencode', ['serve', '--hostname=127.0.0.1', '--port=0'], {
    cwd: home,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: home,
      ...OFFLINE_ENV,
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_TEST_MANAGED_CONFIG_DIR: join(home, 'managed'),
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      OPENCODE_SERVER_PASSWORD: PASSWORD,
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(server, 'spawn');
  let said = '';
  server.stdout.on('data', (chunk) => {
    said += chunk;
  });
  const stop = async () => {
    if (server.kill('SIGKILL')) await once(server, 'exit');
    gateway.close();
    rmSync(home, { recursive: true, force: true });
  };
  try {
    url = await vi.waitUntil(() => /listening on (\S+)\n/.exec(said)?.[1], PATIENCE);
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
});

async function script(steps) {
  const requests = [];
  const model = await createScriptedModel({ onRequest: (request) => requests.push(request) }).serve({
    wire: 'openai-chat',
    steps,
    // The paths stay relative, so that they show where the server works.
    call: (step) =>
      step.tool === 'Write'
        ? { name: 'write', input: { filePath: step.input.path, content: step.input.content } }
        : mock.call(step, {}),
  });
  onTestFinished(() => model.close());
  answerModelRequest = (incoming, response) => forward(incoming, response, model.url + incoming.url);
  return requests;
}

function attached({ agent, ...task } = {}, { attach = url, password = PASSWORD, files, ...options } = {}) {
  vi.stubEnv('OPENCODE_SERVER_PASSWORD', password);
  onTestFinished(() => vi.unstubAllEnvs());
  const settings = { harness: 'opencode', options: { attach }, ...agent };
  return trial({ agent: settings, ...task }, files, { plugins: [opencode], ...options });
}

/** Stands between bench and the server. */
async function proxy(handler) {
  const { url, close } = await listen(handler);
  onTestFinished(close);
  return url;
}

/** A command that runs until it is killed. */
function sleeper() {
  const file = join(project(), 'pid');
  const pid = () => Number(existsSync(file) && readFileSync(file, 'utf8'));
  const isAlive = () => {
    try {
      return process.kill(pid(), 0);
    } catch {
      return false;
    }
  };
  return {
    step: { tool: 'Bash', input: { command: `echo $$ > ${file}; exec sleep 100` } },
    started: () => vi.waitUntil(pid, PATIENCE),
    ended: () => vi.waitUntil(() => pid() && !isAlive(), PATIENCE),
  };
}

const usage = { input: 1, cache_read: 20, output: 300, reasoning: 4000 };

test('the model, variant and prompt reach the server, and every step comes back, a subagent’s too', async () => {
  const prompt = `--help @a.txt "é"\u2028\r\n${'0123456789'.repeat(30_000)} \n`;
  const answer = `done\u2028${'é'.repeat(300_000)}`;
  const requests = await script([
    { tool: 'Write', input: { path: 'b.txt', content: 'beta\n' }, usage },
    {
      tool: 'Agent',
      input: { prompt: 'Help.' },
      usage,
      steps: [
        { tool: 'Bash', input: { command: 'exit 3' }, usage },
        { say: 'Helped.', usage },
      ],
    },
    { say: answer, usage },
  ]);
  const { result, read, events } = await attached(
    { prompt, workspace: { template: 'workspace' }, agent: { model: 'local/other', variant: 'high' } },
    { files: { 'workspace/AGENTS.md': 'Indent with tabs.' } },
  );

  expect(result).toMatchObject({
    outcome: 'passed',
    mock: false,
    provenance: { model: 'local/other', contract: { model: 'enforced', allowed_tools: 'unsupported' } },
    metrics: {
      step_count: 5,
      tool_counts: { Agent: 1, Bash: 1, Write: 1 },
      unknown_event_count: 0,
      usage_complete: true,
      tokens: { input: 5, cache_read: 100, cache_write: 0, output: 1500, reasoning: 20_000 },
      cost_source: 'harness',
    },
  });
  expect(result.metrics.cost_usd).toBeCloseTo((5 + 100 * 0.1 + 21_500 * 5) / 1e6, 9);
  expect(result.answer === answer).toBe(true);
  expect(requests.map(({ model, effort }) => `${model} ${effort}`)).toEqual(Array(5).fill('other high'));
  expect(requests[0].userTexts.length === 1 && requests[0].userTexts[0] === prompt).toBe(true);
  expect(requests[0].system).toContain('Indent with tabs.');
  expect(requests[0].tools).not.toContain('question');
  expect(events().findLast(({ name }) => name === 'Bash')).toMatchObject({
    exit_code: 3,
    subagent: expect.any(String),
  });
  expect(read('changes.patch').match(/^\+.*/gm)).toEqual(['+++ b/b.txt', '+beta']);
  expect(read('stdout.log')).toMatch(/^\{"type":"server",.*"version":"1\.19\.5"/);
});

test('nothing is lost when the events lag behind the end of the session', async () => {
  await script([
    { tool: 'Agent', input: { prompt: 'Help.' }, usage, steps: [{ say: 'Helped.', usage }] },
    { say: 'done', usage },
  ]);
  const attach = await proxy((incoming, response) => {
    const greetOnly = (reply) => reply.once('data', (greeting) => response.write(greeting));
    forward(incoming, response, url + incoming.url, incoming.url.startsWith('/event') ? greetOnly : undefined);
  });
  const { result } = await attached({}, { attach });
  expect(result).toMatchObject({
    answer: 'done',
    provenance: { model: 'local/usual' },
    metrics: { step_count: 3, usage_complete: true, tokens: { output: 900 } },
  });
});

test('a cancel ends a subagent’s command on the server, and keeps the tokens of the finished steps', async () => {
  const { step, started, ended } = sleeper();
  const requests = await script([
    { tool: 'Bash', input: { command: 'true' }, usage },
    { tool: 'Agent', input: { prompt: 'Help.' }, steps: [step] },
  ]);
  const cancel = new AbortController();
  const running = attached({}, { signal: cancel.signal });
  await started();
  cancel.abort();
  const { result } = await running;
  await ended();
  expect(requests).toHaveLength(3);
  expect(result.outcome).toBe('cancelled');
  // The server may or may not record each of the two steps in flight, at 20 tokens apiece.
  const { tokens, usage_complete } = result.metrics;
  expect([300, 320, 340]).toContain(tokens.output);
  expect(usage_complete).toBe(tokens.output === 340);
});

test('a timeout ends the model call that the server is waiting for', async () => {
  let waiting = 0;
  let asked = 0;
  answerModelRequest = (incoming, response) => {
    asked++;
    waiting++;
    incoming.resume();
    response.on('close', () => waiting--);
  };
  // On a loaded machine the time may be up before the server has called its model.
  for (let timeout_seconds = 2; asked === 0; timeout_seconds *= 2) {
    const { result } = await attached({ limits: { timeout_seconds } });
    expect(result).toMatchObject({ outcome: 'timeout', metrics: { usage_complete: false } });
  }
  await vi.waitUntil(() => waiting === 0, PATIENCE);
  expect(asked).toBe(1);
});

test('losing the events is an error, and stops the session', async () => {
  const { step, started, ended } = sleeper();
  await script([step]);
  const attach = await proxy((incoming, response) => {
    forward(incoming, response, url + incoming.url);
    if (incoming.url.startsWith('/event')) started().then(() => response.destroy());
  });
  const { result } = await attached({}, { attach });
  await ended();
  expect(result).toMatchObject({ outcome: 'error', error: { message: expect.stringContaining('was lost') } });
});

test('`bench run --attach` leaves no session running when it is killed', async () => {
  const { step, started, ended } = sleeper();
  const requests = await script([step]);
  const evaluation = [{ name: 'answer_contains', params: { text: 'done' } }];
  const cwd = project({ 'task.yaml': { id: 'sample', prompt: 'Work.', agent: { harness: 'opencode' }, evaluation } });
  const run = startBench(['run', '.', '--attach', `${url}/`, '--trials=1', '--workspaces-dir', project()], {
    cwd,
    env: { OPENCODE_SERVER_PASSWORD: PASSWORD },
  });
  await started();
  run.kill('SIGKILL');
  await run;
  await ended();
  expect(requests).toHaveLength(1);
});

test('a provider error keeps its status', async () => {
  await script([{ error: 401 }]);
  const { result } = await attached();
  expect(result).toMatchObject({ outcome: 'error', error: { code: 'provider_auth' } });
});

const closedPort = async () => {
  const { url, close } = await listen();
  close();
  return url;
};
const otherDisk = () => {
  const missing = join(project(), 'missing');
  return proxy((incoming, response) => {
    const target = new URL(url + incoming.url);
    target.searchParams.set('directory', missing);
    forward(incoming, response, target);
  });
};

test.for([
  ['a closed port', { address: closedPort }, /server at http:\S+ cannot be reached: connect ECONNREFUSED/],
  ['another kind of server', { address: () => proxy((_, response) => response.end('<html>')) }, /does not answer/],
  ['a server without the workspace', { address: otherDisk }, /cannot read the workspace/],
  ['no password', { password: '' }, /needs a password: set OPENCODE_SERVER_PASSWORD/],
  ['a wrong password', { password: 'other' }, /refused the login/],
  ['an unknown provider', { agent: { model: 'acme/m1' } }, /no provider for acme\/m1: use one of local$/],
  ['an unknown model', { agent: { model: 'local/m1' } }, /no model local\/m1: use one of usual, other/],
  ['an unknown variant', { agent: { model: 'local/usual', variant: 'hihg' } }, /"hihg" .*: use one of low, medium/],
])('%s is an error before any model call', async ([, { agent, address, password }, message]) => {
  const requests = await script([]);
  const { result, read } = await attached({ agent }, { attach: await address?.(), password });
  expect(result).toMatchObject({
    outcome: 'error',
    error: { code: 'harness_error', message: expect.stringMatching(message) },
  });
  expect(requests).toEqual([]);
  expect(read('changes.patch')).toBe('');
});
