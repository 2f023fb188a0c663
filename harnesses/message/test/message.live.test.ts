import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { trial } from '../../../test/support/trial.js';
import { startValkey } from '../../../test/support/valkey.js';
import plugin from '../src/index.js';

const agent = (options) => ({ harness: 'message', options: { queue: 'agents', ...options } });
const send = (options, task = {}, run = {}) =>
  trial({ agent: agent(options), ...task }, {}, { plugins: [plugin], ...run });
const until = (check) => vi.waitFor(check, { timeout: 60_000 });
const taskFile = (agent) => ({
  id: 'sample',
  prompt: 'Work.',
  agent,
  evaluation: [{ name: 'answer_contains', params: { text: 'done' } }],
});

async function serve(processor, settings = {}) {
  const { url, port } = await startValkey(settings);
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  const queue = new Queue('agents', { connection });
  const worker = processor && new Worker('agents', processor, { connection, concurrency: 4 });
  onTestFinished(async () => {
    await worker?.close(true);
    connection.disconnect();
  });
  return { url, port, connection, queue, jobKeys: () => connection.keys('*bench-*') };
}

test('the worker gets the packet, its return value is the answer, and the server keeps neither', async () => {
  const { url, connection, jobKeys } = await serve(async ({ name, data, opts }) => {
    if (name === 'break') throw new Error('no luck');
    if (name === 'wait') throw new Error('EX_TEMPFAIL: the model is down');
    return { name, data, queued: opts.priority, state: 'done' };
  });
  const { result } = await send({ url, intent: 'review', priority: 7 }, { input: { file: 'a.js' } });
  expect(result.outcome).toBe('passed');
  expect(JSON.parse(result.answer)).toMatchObject({
    name: 'review',
    queued: 7,
    data: { intent: 'review', payload: { file: 'a.js' }, priority: 7, task_id: 'sample', trial_id: expect.any(String) },
  });
  const broken = await send({ url, intent: 'break' });
  expect(broken.result).toMatchObject({
    outcome: 'failed',
    stop_reason: 'crashed',
    stop_details: expect.stringContaining('threw: no luck'),
  });
  expect((await send({ url, intent: 'wait' })).result.error.code).toBe('temporary_failure');
  expect(await jobKeys()).toEqual([]);
  expect(String(await connection.xrange('bull:agents:events', '-', '+'))).not.toContain('a.js');
});

test('a reply that comes after its trial has ended reaches no other', async () => {
  const cancel = new AbortController();
  const held = [];
  const { url, queue, jobKeys } = await serve((job) => new Promise((reply) => held.push({ job, reply })));
  const first = send({ url }, {}, { signal: cancel.signal });
  await until(() => expect(held).toHaveLength(1));
  cancel.abort();
  expect((await first).result.outcome).toBe('cancelled');
  expect((await queue.getJob(held[0].job.id)).data.withdrawn).toBe(true);

  const second = send({ url });
  await until(() => expect(held).toHaveLength(2));
  held[0].reply('late');
  await until(async () => expect(await queue.getJob(held[0].job.id)).toBeUndefined());
  held[1].reply('done');
  expect((await second).result.answer).toBe('done');
  expect(await jobKeys()).toEqual([]);
});

test('a timeout, a queue without a worker and Ctrl-C each withdraw the job', async () => {
  const { url, queue, jobKeys } = await serve(undefined);
  const patient = { url, worker_wait_seconds: 600 };
  const timed = await send(patient, { limits: { timeout_seconds: 8 } });
  expect(timed.result.outcome).toBe('timeout');
  expect(timed.read('stdout.log')).toContain('withdrawn');
  expect((await send({ url, worker_wait_seconds: 0.2 })).result.error?.message).toMatch(/no worker reads .*"agents"/);
  expect(await jobKeys()).toEqual([]);

  const run = startBench(['run', '.', '--trials', '1'], { cwd: project({ 'task.yaml': taskFile(agent(patient)) }) });
  await until(async () => expect(await queue.getWaitingCount()).toBe(1));
  run.kill('SIGINT');
  expect((await run).exitCode).toBe(130);
  expect(await jobKeys()).toEqual([]);
});

test('a busy worker is waited for', async () => {
  const { url, queue } = await serve(async () => 'done');
  await queue.pause();
  const sent = send({ url, worker_wait_seconds: 0.05 });
  await until(async () => expect(await queue.count()).toBe(1));
  await new Promise((resolve) => setTimeout(resolve, 500));
  await queue.resume();
  expect((await sent).result).toMatchObject({ error: null, answer: 'done' });
});

test('a server that goes, is gone or says nothing is an error that names it', async () => {
  const { url, port, stop } = await startValkey();
  const redis = new Redis(url);
  const lost = send({ url, worker_wait_seconds: 600 });
  await until(async () => expect(await redis.llen('bull:agents:wait')).toBe(1));
  redis.disconnect();
  await stop();
  expect((await lost).result.error?.message).toBe(`lost the connection to the queue's server at 127.0.0.1:${port}`);
  expect((await send({ url })).result.error?.message).toMatch(/cannot connect .* at 127\.0\.0\.1:\d+: .*ECONNREFUSED/);

  const silent = createServer((socket) => socket.resume()).listen(port, '127.0.0.1');
  onTestFinished(() => void silent.close());
  await once(silent, 'listening');
  expect((await send({ url })).result.error?.message).toMatch(/no answer in 5 s/);
});

test('a password is taken from a variable, refused in a file, and never stored or shown', async () => {
  const password = 'open-sesame-4711';
  const { url } = await serve(async () => 'done', { password });
  const cwd = project({
    'good/task.yaml': taskFile({ ...agent({ url_env: 'QUEUE_URL' }), env: ['QUEUE_URL'] }),
    'bad/task.yaml': taskFile(agent({ url })),
  });
  const run = (folder, QUEUE_URL) =>
    bench(['run', folder, '--trials', '1', '--mock-llm', '--results-dir', 'out'], {
      cwd,
      env: { QUEUE_URL },
    });
  const runs = [
    await run('good', url),
    await run('good', url.replace(password, `${password}x`)),
    await run('bad', url),
  ];

  expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 2, 2]);
  expect(runs[1].all).toContain('WRONGPASS');
  expect(runs[2].all).toContain('url_env');
  const files = readdirSync(join(cwd, 'out'), { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
  const stored = files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8'));
  expect([...stored, ...runs.map(({ all }) => all)].filter((text) => text.includes(password))).toEqual([]);
});
