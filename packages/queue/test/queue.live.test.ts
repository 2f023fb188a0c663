import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { furtherCase } from '../../../test/support/cases.js';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';
import { emit, PAID, refuse, resultOf, SAY_YES, SPEND_A_DOLLAR, stored } from '../../cli/test/stored-run.js';
import { fleet, GATED, isAlive, SIGN_IN, scripted, until } from './fleet.js';

const VARYING = /^(trial_id|started_at|finished_at|duration_ms|at_ms|modified_ms)$/;
const steady = (json) => JSON.parse(json, (key, value) => (VARYING.test(key) ? undefined : value));

/** Every file under a run's trials and attempts, without what differs from one run to the next. */
function recordsOf(runDir) {
  const entries = readdirSync(runDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => join(entry.parentPath, entry.name).slice(runDir.length));
  return Object.fromEntries(
    files.map((file) => {
      const text = readFileSync(join(runDir, file), 'utf8');
      if (/(run|summary)\.json$|report\.md$/.test(file)) return [file, text.length > 0];
      if (file.endsWith('.jsonl')) return [file, text.split('\n').filter(Boolean).map(steady)];
      return [file, file.endsWith('.json') ? steady(text) : text];
    }),
  );
}

test('a queued run has the records of a local one, its files travel once, and all that is left expires', async () => {
  const sandboxed = (task) => ({ ...task, sandbox: 'auto', workspace: { template: 'template' } });
  const { command, run, worker, client, gate } = await fleet({
    'template/data.bin': randomBytes(2 ** 20),
    'template/note.txt': 'before\n',
    'a.task.yaml': sandboxed(scripted('a', `echo after >> note.txt; ${SPEND_A_DOLLAR}; ${SAY_YES}`)),
    'b.task.yaml': sandboxed(scripted('b', SPEND_A_DOLLAR)),
    'c.task.yaml': scripted('c', `${SPEND_A_DOLLAR}; [ $N = 1 ] && ${refuse(503)} || ${SAY_YES}`),
  });
  const workers = await Promise.all([worker('one'), worker('two')]);
  const [local, queued] = await Promise.all([
    command(['run', '--retries', '1'], { WHO: 'local', GATE: gate }).ended,
    run('--retries', '1').ended,
  ]);

  expect(queued.arm, queued.stderr).toMatchObject({ counts: { passed: 5, failed: 3, error: 1 }, earlier_attempts: 1 });
  expect(queued.exitCode).toBe(local.exitCode);
  expect(recordsOf(queued.runDir)).toEqual(recordsOf(local.runDir));
  expect(recordsOf(queued.runDir)['/trials/a/default/3/changes.patch']).toContain('+after');
  for (const { text } of workers) expect(text()).toContain('started');

  const redis = client();
  expect((await run('--task', 'a').ended).arm.counts.passed).toBe(3);
  const traffic = await redis.info('stats');
  const mebibytes = (name) => Math.floor(Number(traffic.match(`total_net_${name}_bytes:(\\d+)`)[1]) / 2 ** 20);
  expect(mebibytes('input')).toBe(1);
  expect(mebibytes('output')).toBeLessThanOrEqual(workers.length);
  await until(async () => (await redis.keys('bench:lane-*')).length === 0);
  const keys = await redis.keys('*');
  expect(keys.filter((key) => key.includes('files'))).not.toEqual([]);
  expect(keys.filter((key) => key.includes('evidence'))).toEqual([]);
  for (const key of keys) expect(await redis.ttl(key), key).not.toBe(-1);
});

test("a worker's key reaches its agent, and neither it nor a password is sent, stored or printed", async () => {
  const [key, own, password] = ['key-of-the-worker', 'key-of-the-coordinator', 'p@ss/w0rd of the queue'];
  const task = {
    id: 'a',
    prompt: 'Say yes.',
    agent: {
      harness: 'command',
      options: { run: ['sh', '-c', 'echo "$MY_KEY" | tee key | rev; cat key'] },
      env: ['MY_KEY'],
    },
    evaluation: [{ name: 'answer_contains', params: { text: 'rekrow' } }],
  };
  const { command, resume, worker, client, valkey, cwd } = await fleet(
    { 'a.task.yaml': task, '.env': `MY_KEY=${own}` },
    { password },
  );
  const one = await worker('one', { args: ['--harness', 'command'], env: { MY_KEY: key } });
  const monitor = await client().monitor();
  const sent = [];
  monitor.on('monitor', (_time, words) => sent.push(words.join(' ')));
  const { runDir, stderr, exitCode } = await command(['run', '--trials', '1', '--queue', valkey.url]).ended;
  monitor.disconnect();

  expect(exitCode, stderr).toBe(0);
  expect(resultOf(runDir, 'a').answer).toContain('[redacted:MY_KEY]');
  expect(stored(runDir, 'run.json').invocation.args).toContain(`--queue=redis://127.0.0.1:${valkey.port}`);
  const redis = client();
  const blobs = await Promise.all((await redis.keys('bench:files:*')).map((name) => redis.getBuffer(name)));
  const written = [join(cwd, '.bench'), join(cwd, 'bench-history')]
    .flatMap((dir) => readdirSync(dir, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  const all = [
    ...sent,
    ...blobs.map((blob) => (blob.at(0) === 0x1f ? gunzipSync(blob) : blob)),
    ...written,
    stderr,
    one.text(),
  ].join('\n');
  expect(all).toContain('Say yes.');
  for (const secret of [key, own, password, encodeURIComponent(password)]) expect(all).not.toContain(secret);

  expect((await resume().ended).stderr).toContain('the server wants a password. Give it in the URL, or in BENCH_QUEUE');
  expect((await command(['run', '--resume', runDir], { BENCH_QUEUE_PASSWORD: password }).ended).exitCode).toBe(0);
});

test('a trial waits for a worker that can run it, and the coordinator says what it waits for', async () => {
  const tool = project({ 'rare-tool': '#!/bin/sh\necho yes' });
  const { run, worker, agents, open } = await fleet({
    'a.task.yaml': scripted('a', GATED),
    'b.task.yaml': { ...scripted('b'), agent: { harness: 'command', options: { run: ['rare-tool'] } } },
  });
  open();
  const running = run('--trials', '2');
  await running.says(/No worker is present at redis:.*\nWaiting up to 600 s. To start one: bench worker --queue redis/);
  const bare = await worker('bare', { args: ['--harness', 'command'] });
  await running.says(/No worker can take trials of paid:\n {2}\S+ does not have paid/);
  await running.says(
    /No worker can take trials of command:\n {2}\S+ declined b\/default\/\d: .*rare-tool is not on PATH/s,
  );
  await worker('full', {
    args: ['--harness', 'command', '--harness', 'paid'],
    env: { PATH: `${tool}:${process.env.PATH}` },
  });

  expect((await running.ended).arm).toMatchObject({ counts: { passed: 4 }, earlier_attempts: 0 });
  expect(agents().map(({ who }) => who)).toEqual(['full', 'full']);
  expect(bare.text()).not.toContain('a/default');
});

furtherCase("a model's cap holds across workers and harnesses, and other models go on beside it", async () => {
  const count = (kind) =>
    `touch "$GATE/${kind}-$$"; ls "$GATE" | grep -c ^${kind}- >> "$GATE/${kind}s"; sleep 0.2; rm "$GATE/${kind}-$$"; ${SAY_YES}`;
  const twin = {
    'bench.yaml': { plugins: ['./paid.mjs', './twin.mjs'] },
    'twin.mjs': PAID['paid.mjs'].replaceAll("'paid'", "'twin'"),
  };
  const other = scripted('b', count('capped'), 'vendor/big');
  const meet = `${SIGN_IN}; until [ $(wc -l < "$GATE/log") = 3 ]; do sleep 0.05; done; ${SAY_YES}`;
  const { run, worker, gate } = await fleet({
    ...twin,
    'a.task.yaml': scripted('a', count('capped'), 'big'),
    'b.task.yaml': { ...other, agent: { ...other.agent, harness: 'twin' } },
    'c.task.yaml': scripted('c', meet, 'small'),
  });
  const args = ['--harness', 'paid', '--harness', 'twin', '--concurrency', '4'];
  await Promise.all(['one', 'two'].map((who) => worker(who, { args, files: twin })));
  const { arm, stderr } = await run('--model-concurrency', 'big=1').ended;

  expect(arm.counts.passed, stderr).toBe(9);
  expect(readFileSync(join(gate, 'cappeds'), 'utf8')).toBe('1\n'.repeat(6));
  expect((await run('--model-concurrency', 'bog=1').ended).stderr).toMatch(/names bog, which no task uses.*big/);
});

test('few trials are in flight, and Ctrl-C stops those that run and takes back those that wait', async () => {
  const { run, resume, worker, agents, client, open } = await fleet({ 'a.task.yaml': scripted('a', GATED) });
  const one = await worker('one');
  const running = run('--trials', '9', '--concurrency', '5');
  const redis = client();
  const waiting = async () => (await redis.keys('bench:lane-*:a*')).filter((key) => !key.endsWith('active')).length;
  await until(async () => agents().length === 2 && (await waiting()) === 3);
  running.kill('SIGINT');

  expect(await running.ended).toMatchObject({ exitCode: 130, arm: { counts: { cancelled: 2 }, not_run: 7 } });
  expect(agents().map(({ pid }) => isAlive(pid))).toEqual([false, false]);
  expect(one.text().match(/started/g)).toHaveLength(2);
  open();
  expect((await resume().ended).arm).toMatchObject({ counts: { passed: 9 }, earlier_attempts: 2 });
});

furtherCase("trials start in the plan's order, however long a task's files take to send", async () => {
  const signing = (id) => scripted(id, `WHO=${id}; ${SIGN_IN}; ${SAY_YES}`);
  const { run, worker, agents } = await fleet({
    'a/task.yaml': { ...signing('a'), workspace: { template: 'template' } },
    'a/template/data.bin': randomBytes(8 * 2 ** 20),
    'b/task.yaml': signing('b'),
    'c/task.yaml': signing('c'),
  });
  await worker('one', { args: ['--harness', 'paid', '--concurrency', '1'] });
  await run('--trials', '2').ended;

  expect(agents().map(({ who, trial }) => who + trial)).toEqual(['a1', 'b1', 'c1', 'a2', 'b2', 'c2']);
});

test('the budget stops trials on a worker as they spend, and their repairs too', async () => {
  const spendAndHang = `${SIGN_IN}; ${SPEND_A_DOLLAR}; sleep 600`;
  const { run, worker, agents } = await fleet({
    'a.task.yaml': scripted('a', spendAndHang),
    'b.task.yaml': { ...scripted('b', SPEND_A_DOLLAR), heal: { agent: { options: { script: spendAndHang } } } },
  });
  await worker('one');
  const { summary, arm, runDir, exitCode } = await run('--heal', '--budget-usd', '3').ended;

  expect(exitCode).toBe(2);
  expect(summary.halted.message).toContain('the budget of $3 is used up ($3.00 spent)');
  expect(arm).toMatchObject({ counts: { cancelled: 1, failed: 1 }, not_run: 4 });
  expect(resultOf(runDir, 'b').healing.status).toBe('cancelled');
  expect(agents().map(({ pid }) => isAlive(pid))).toEqual([false, false]);
});

test('a halt takes back the trials that wait for a worker', async () => {
  const { run, worker } = await fleet({ 'a.task.yaml': scripted('a', `sleep 0.1; ${refuse(401)}`) });
  await worker('one', { args: ['--harness', 'paid', '--concurrency', '1'] });
  const { summary, arm } = await run('--trials', '50').ended;

  expect(summary.halted.reason).toBe('provider_auth');
  expect(arm.not_run).toBeGreaterThan(40);
});

test('real Pi has a conversation with an MCP server on a worker, and replays it, for a coordinator with no Pi', async () => {
  const { worker, valkey } = await fleet({});
  const server = createRequire(join(ROOT, 'packages/conformance/package.json')).resolve('#mcp-server');
  const cwd = project({
    'tasks/a/task.yaml': {
      id: 'a',
      prompt: 'Work.',
      workspace: { files: { 'AGENTS.md': 'Always sign your work with the word marmalade.' } },
      agent: { harness: 'pi', mcp_servers: { probe: { run: ['node', server] } } },
      follow_ups: [{ prompt: 'Go on.', evaluation: [{ name: 'file_exists', params: { expected_files: ['made'] } }] }],
      evaluation: [{ name: 'answer_contains', params: { text: 'second' } }],
      mock: [{ say: 'first' }, { tool: 'Write', input: { path: 'made', content: 'x' } }, { say: 'second' }],
    },
  });
  await worker('one', { args: ['--harness', 'pi'] });
  async function queued(...flags) {
    const { stdout, stderr, exitCode } = await execa(
      process.execPath,
      [join(ROOT, 'packages/cli/dist/main.js'), 'run', ...flags, '--json', '--queue', valkey.url],
      { cwd, env: { PATH: '/usr/bin:/bin', HOME: project() }, extendEnv: false, reject: false },
    );
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  const expected = {
    outcome: 'passed',
    conversation: { messages: 1 },
    network: { mode: 'closed' },
    metrics: { tool_counts: { Write: 1 } },
    provenance: { harness: 'pi', harness_version: expect.stringMatching(/^\d/) },
  };

  const { run_dir, run_id } = await queued('--mock-llm', '--trials', '1');
  expect(resultOf(run_dir, 'a')).toMatchObject(expected);
  expect(JSON.stringify(resultOf(run_dir, 'a').received)).toMatch(/AGENTS\.md.*mcp__probe__/);
  const replay = { run_id, drift: [], unused_replies: 0 };
  expect(resultOf((await queued('--replay', run_dir)).run_dir, 'a')).toMatchObject({ ...expected, replay });
});

test('a trial can be watched while it runs on a worker, and comes back whole', async () => {
  const output = `start${'x'.repeat(5000)}end`;
  const call = [
    emit({ type: 'tool_start', id: '1', name: 'sh', input: {} }),
    emit({ type: 'tool_end', id: '1', status: 'completed', output }),
  ];
  const { run, worker, runDir, open, agents, cwd } = await fleet({
    'a.task.yaml': scripted('a', [SPEND_A_DOLLAR, ...call, GATED].join('; ')),
  });
  await worker('one');
  const running = run('--trials', '1');
  await until(() => agents().length === 1);
  const shown = async () => (await bench(['show', '--transcript', `${runDir()}/trials/a/default/1`], { cwd })).stdout;
  await expect
    .poll(shown, { timeout: 100_000 })
    .toMatch(/startx+\n.* 3,008 more characters .*\n│ x+end\n\nThe trial is running/);
  open();
  await running.ended;
  expect(await shown()).toContain(output);
});
