import { randomUUID } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { z } from '@bench/core/spi';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { EVERY_CASE } from '../../../test/support/cases.js';
import { bench, startBench } from '../../../test/support/cli.js';
import { engineEnv, imagesFrom, makeImage, removeImages, run } from '../../../test/support/image.js';
import { project, ROOT } from '../../../test/support/project.js';
import { listening } from '../../../test/support/provider.js';
import { testAsRoot } from '../../../test/support/root.js';
import { chatAgent, shellAgent, trial } from '../../../test/support/trial.js';
import { grader, sleeper, variant, variantAgent } from './sandbox-support.js';

const container = `localhost/bench-test-${randomUUID()}`;
/** With no Node, and so quick to copy. */
const bare = `${container}-bare`;
const containers = () => run('podman', 'ps', '--all', '--quiet', `--filter=ancestor=${container}`);

beforeAll(() =>
  makeImage(container, [
    'sh',
    'bash',
    'cat',
    'chmod',
    'chown',
    'env',
    'grep',
    'ln',
    'mkdir',
    'node',
    'rm',
    'setsid',
    'sleep',
    'touch',
  ]),
);

beforeAll(() => makeImage(bare, ['sh', 'bash', 'cat', 'ln', 'mkdir']));
afterAll(() => [container, bare].forEach(removeImages));

test('one container lasts the trial: its files reach the grader, and the agent and the secrets do not meet', async () => {
  const { command, count } = sleeper();
  const outside = project({ 'a, "b"/kept': 'shown\n', secret: 'MARK-outside' });
  const { result, read, workspacesDir } = await trial(
    {
      sandbox: { container, workdir: '/app', readable: [`${outside}/a, "b"`] },
      solution: 'solution',
      agent: { harness: 'command', options: { run: ['{{task_dir}}/agent'] } },
      evaluation: [{ name: 'command', params: { run: ['{{task_dir}}/check'], files: 'hidden' } }],
    },
    {
      agent: `#!/bin/sh
        cat; echo; pwd; echo $FROM_IMAGE $BENCH_TASK_ID; touch /installed/tool made; env -i setsid ${command} &
        cd \${0%/*}; grep -rhs 'MARK-[a-z]' . /.bench ${outside}; cat ${outside}/*/kept; touch x 2>/dev/null || echo read-only`,
      check: `#!/bin/sh
        # MARK-check
        test -f /installed/tool && test -f /app/test && ! test -e \${0%/*}/solution && ! grep -s ^sleep /proc/*/cmdline`,
      'hidden/test': 'MARK-hidden',
      'solution/answer': 'MARK-solution',
    },
  );
  expect(result).toMatchObject({ outcome: 'passed', provenance: { sandbox: 'container' } });
  expect(result.answer.trim().split('\n')).toEqual(['Work.', '/app', 'yes sample', 'shown', 'read-only']);
  expect(read('changes.patch')).toContain('b/made');
  expect([count(), containers(), readdirSync(workspacesDir)]).toEqual([0, '', []]);
});

test('an image with no working folder is worked on from its root', async () => {
  const { result } = await trial({
    sandbox: { container, from_image: true, root: true },
    agent: shellAgent('pwd; touch /usr/made'),
    evaluation: [grader('sh', '-c', 'test -f /usr/made && test "$HOME" = /root')],
  });
  expect([result.outcome, result.answer.trim()]).toEqual(['passed', '/']);
});

test('no output is lost when a command exits without reading its input', async () => {
  const hasty = {
    name: 'hasty',
    params: z.strictObject({}),
    async evaluate({ run }) {
      let said = '';
      for (let n = 0; n < 25; n++) said += (await run(['sh', '-c', 'printf .'], { stdin: 'x'.repeat(2 ** 20) })).stdout;
      return { passed: true, details: said };
    },
  };
  const { result } = await trial(
    { sandbox: { container }, network: 'open', agent: { harness: 'none' }, evaluation: [{ name: 'hasty' }] },
    {},
    { plugins: [{ name: 'hasty', spiVersion: 1, evaluators: [hasty] }] },
  );
  expect(result.evaluations).toMatchObject([{ details: '.'.repeat(25) }]);
});

testAsRoot("what the container's root writes comes to belong to bench's user", async () => {
  for (const id of ['getuid', 'getgid']) vi.spyOn(process, id).mockReturnValue(1234);
  onTestFinished(() => vi.restoreAllMocks());
  const owner = {
    name: 'owner',
    params: z.strictObject({}),
    evaluate: ({ locate }) => ({ passed: true, details: String(statSync(locate('made')).uid) }),
  };
  const { result } = await trial(
    {
      sandbox: { container, root: true },
      agent: shellAgent('test -O . && touch /usr/made made'),
      evaluation: [{ name: 'owner' }],
    },
    {},
    { plugins: [{ name: 'owner', spiVersion: 1, evaluators: [owner] }] },
  );
  expect(result.evaluations).toMatchObject([{ details: '1234' }]);
});

test("what prepare leaves as the container's root starts the agent and the grader", async () => {
  const isPrepared = 'cat installed ~/cached';
  const { result } = await trial({
    sandbox: { container: bare, root: 'graders' },
    prepare: { run: ['sh', '-c', 'echo a > installed; echo b > ~/cached'] },
    agent: shellAgent(`${isPrepared}; echo spoiled > ~/cached`),
    evaluation: [{ name: 'command', params: { run: ['sh', '-c', `test "$(${isPrepared})" = "a\nb"`], tests: false } }],
  });
  expect(result).toMatchObject({ outcome: 'passed', answer: expect.stringMatching(/^a\nb/), changes: { files: 0 } });
});

test('the limits on memory and processors hold', async () => {
  const fill = (mebibytes) => grader('node', '-e', `Buffer.alloc(${mebibytes} * 2 ** 20, 1)`);
  const spin = 'const t = Date.now(); while (Date.now() - t < 2000); const { user, system } = process.cpuUsage();';
  const { result } = await trial({
    sandbox: { container, memory_mb: 128, cpus: 0.25 },
    agent: shellAgent(
      `node -e '${spin} console.log((user + system) / 1e6 / process.uptime())'; cat /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu/cpu.cfs_quota_us 2>/dev/null; true`,
    ),
    evaluation: [fill(256), fill(16)],
  });
  const [share, quota] = result.answer.split(/\s/).map(Number);
  expect(quota).toBe(25_000);
  expect(share).toBeLessThan(0.35);
  expect(result.evaluations.map(({ passed }) => passed)).toEqual([false, true]);
  expect(result.evaluations[0].details).toContain('was ended by a signal');
});

test.each([
  ['a cooperative signal', { stop: { signal: 'SIGINT' } }, "trap 'echo asked; exit' INT"],
  ['force', {}, "trap 'echo asked' TERM"],
])('the agent is stopped by %s', async (_name, launch, trap) => {
  const { command, count } = sleeper();
  const abort = new AbortController();
  const task = { sandbox: { container }, agent: variantAgent(`${trap}; while :; do ${command} & wait; done`) };
  const running = trial(task, {}, { plugins: [variant({ launch })], signal: abort.signal });
  await expect.poll(count, { timeout: 60_000 }).toBe(1);
  abort.abort();
  expect((await running).read('stdout.log')).toBe('asked\n');
  expect([count(), containers()]).toEqual([0, '']);
});

test('a grader that cannot start is an error, and one that only exits 127 has failed', async () => {
  const evaluation = [
    grader('sh', '-c', 'exit 127'),
    grader('sh', '-c', 'absent'),
    grader('absent'),
    grader('{{task_dir}}/check'),
  ];
  const task = { sandbox: { container }, agent: { harness: 'none' }, evaluation };
  const { result } = await trial(task, { check: '#!/bin/absent\n' });
  expect(result.evaluations).toMatchObject([{ passed: false }]);
  expect(result.error.message.match(/is missing or cannot run/g)).toHaveLength(3);
});

test('a local image that is not there is refused before the trial', async () => {
  const task = { sandbox: { container: `${container}-absent` }, agent: shellAgent('true') };
  await expect(trial(task)).rejects.toThrow(/does not find the image.*sandbox.build/s);
});

const writingTask = {
  id: 'a',
  prompt: 'Work.',
  sandbox: { container },
  agent: shellAgent('touch made'),
  evaluation: [{ name: 'file_exists', params: { expected_files: ['made'] } }],
};

test('a Dockerfile is built once, for a run and not for a plan, and a failed build stops only its task', async () => {
  const building = { ...writingTask, sandbox: { build: 'image' }, agent: shellAgent('cat /built >made') };
  const cwd = project({
    'good/task.yaml': building,
    'good/image/Dockerfile': `FROM ${bare}\nSHELL ["/bin/bash", "-c"]\nRUN [[ yes ]] && echo >/built\n`,
    'bad/task.yaml': { ...building, id: 'bad' },
    'bad/image/Dockerfile': `FROM ${bare}\nRUN echo no such $((6 * 7)) && exit 1\n`,
  });
  const cli = (...args) => bench([...args, '--trials', '2', '--concurrency', '2', '--json'], { cwd, env: engineEnv });
  expect([(await cli('plan')).exitCode, imagesFrom(bare).length]).toEqual([0, 1]);

  const { stdout, stderr } = await cli('run');
  const { arms, run_dir } = JSON.parse(stdout);
  expect(arms[0].counts, stderr).toMatchObject({ passed: 2, error: 2 });
  expect(stderr.match(/^building the image of \S+$/gm)).toHaveLength(2);
  expect(stderr).toContain('no such 42');
  const { error } = JSON.parse(readFileSync(join(run_dir, 'trials/bad/default/2/result.json'), 'utf8'));
  expect(error).toMatchObject({ code: 'setup_failed', message: expect.stringContaining('no such 42') });

  writeFileSync(join(cwd, 'good/image/Dockerfile'), `FROM ${bare}\n`);
  const resumed = await bench(['plan', '--resume', run_dir], { cwd, env: engineEnv });
  expect(resumed).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/changed.*sandbox/s) });
});

test('an image that the engine lacks is pulled, once', async () => {
  const saved = join(project(), 'saved');
  run('podman', 'save', '--quiet', '--format=oci-dir', `--output=${saved}`, bare);
  const [{ digest, mediaType }] = JSON.parse(readFileSync(join(saved, 'index.json'), 'utf8')).manifests;
  const blob = (name) => readFileSync(join(saved, 'blobs', name.replace(':', '/')));
  let pulls = 0;
  const port = await listening(
    createServer(({ url }, response) => {
      if (url.includes('/blobs/')) return response.end(blob(basename(url)));
      if (!url.includes('/manifests/')) return response.end();
      pulls++;
      response.setHeader('content-type', mediaType).end(blob(digest));
    }),
  );
  const cwd = project({
    'task.yaml': {
      ...writingTask,
      sandbox: { container: `127.0.0.1:${port}/pulled` },
      agent: shellAgent('echo >made'),
    },
    'registries.conf': `[[registry]]\nlocation = "127.0.0.1:${port}"\ninsecure = true\n`,
  });
  const env = { ...engineEnv, CONTAINERS_REGISTRIES_CONF: join(cwd, 'registries.conf') };
  expect([(await bench(['plan'], { cwd, env })).exitCode, pulls]).toEqual([0, 0]);
  const { exitCode, stderr } = await bench(['run', '--trials', '2', '--concurrency', '1'], { cwd, env });
  expect([exitCode, pulls], stderr).toEqual([0, 1]);
});

test.each([
  [{ build: '.' }, 'would hand the agent the answers'],
  [{ build: '..' }, "leaves the task's folder"],
  [{ build: 'empty' }, 'holds no Dockerfile'],
  [{ build: 'empty', container: 'any' }, 'cannot stand beside container'],
])('the sandbox %j is refused', async (sandbox, message) => {
  const files = { Dockerfile: 'FROM scratch', 'empty/file': '' };
  await expect(trial({ sandbox, agent: shellAgent('true') }, files)).rejects.toThrow(message);
});

test.each([
  ['open', 'ends', ''],
  ['closed', 'runs out of time', 'sleep 600'],
])(
  'under keep_processes and a network that is %s, the server of an agent that %s is graded',
  async (network, _, end) => {
    // This machine has another server on the same port.
    const port = await listening(createServer((_request, response) => response.end('theirs')));
    const { command, count } = sleeper();
    const serve = `require("http").createServer((_, response) => response.end("ours")).listen(${port}, () => fs.writeFileSync("up", ""))`;
    const script = `setsid node -e '${serve}' >/dev/null 2>&1 & setsid ${command} >/dev/null 2>&1 &
    setsid sh -c 'while :; do echo >>ticks; sleep 0.01; done' >/dev/null 2>&1 &
    until [ -e up ]; do sleep 0.05; done; echo '{"type":"text","text":"Up."}'; ${end}`;
    const still = {
      name: 'still',
      params: z.strictObject({}),
      async evaluate({ readText }) {
        const before = readText('ticks');
        await setTimeout(100);
        return { passed: before.length > 0 && readText('ticks') === before, details: '' };
      },
    };
    const get = `until [ -e up ]; do sleep 0.05; done
      exec 3<>/dev/tcp/127.0.0.1/${port} && printf 'GET / HTTP/1.0\\r\\n\\r\\n' >&3 && grep ours <&3`;
    const { result } = await trial(
      {
        sandbox: { container, keep_processes: true },
        network,
        limits: { timeout_seconds: end ? 3 : 60 },
        agent: { harness: 'events', options: { script } },
        evaluation: [{ name: 'still' }, grader('bash', '-c', get)],
      },
      {},
      { plugins: [{ name: 'still', spiVersion: 1, evaluators: [still] }] },
    );
    expect(result.evaluations, result.error?.message).toMatchObject([{ passed: true }, { passed: true }]);
    expect([count(), containers()]).toEqual([0, '']);
  },
);

test("an init in the engine's settings is turned off", async () => {
  const cwd = project({ 'task.yaml': writingTask, 'containers.conf': '[containers]\ninit = true\n' });
  const env = { ...engineEnv, CONTAINERS_CONF: join(cwd, 'containers.conf') };
  const { exitCode, stdout, stderr } = await bench(['run', '--trials', '1'], { cwd, env });
  expect(exitCode, stdout + stderr).toBe(0);
});

test.each([
  ['starts an init all the same', '--init', 'no PID namespace of its own, or starts an init'],
  ['gives the container other user ids', '--uidmap=0:1:60000', 'no agent could write its workspace'],
])('an engine that %s is refused in the plan', async (_name, flag, message) => {
  // The real engine, with one of bench's flags replaced.
  const podman = `#!/bin/bash\nexec ${run('which', 'podman')} "\${@/#--init=false/${flag}}"`;
  const cwd = project({ 'task.yaml': writingTask, 'bin/podman': podman });
  const env = { ...engineEnv, PATH: `${cwd}/bin:${process.env.PATH}`, TMPDIR: project() };
  expect(await startBench(['plan'], { cwd, env })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test.each(['native', 'node_modules/launcher/bin.js'])('the macOS program %s is refused in the plan', async (name) => {
  const cwd = project({
    'task.yaml': { ...writingTask, agent: { harness: 'command', options: { run: [`{{task_dir}}/${name}`] } } },
    native: Buffer.from('cffaedfe0c000001', 'hex'),
    'node_modules/launcher/bin.js': '#!/usr/bin/env node',
    'node_modules/launcher/package.json': '{"optionalDependencies": {"it-darwin-arm64": "1", "it-linux-x64": "1"}}',
    'node_modules/it-darwin-arm64/package.json': '{}',
  });
  chmodSync(join(cwd, 'native'), 0o755);
  const { exitCode, stderr } = await bench(['plan'], { cwd, env: engineEnv });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`${name} is a program for macOS`)]);
});

test('the container goes when bench is killed', async () => {
  const { command, count } = sleeper();
  const task = {
    id: 'a',
    prompt: 'Work.',
    sandbox: { container },
    agent: shellAgent(command),
    evaluation: [grader('sh')],
  };
  const cwd = project({ 'task.yaml': task });
  const running = startBench(['run', '--trials', '1', '--workspaces-dir', project()], { cwd, env: engineEnv });
  await expect.poll(count, { timeout: 60_000 }).toBe(1);
  expect(containers()).not.toBe('');
  running.kill('SIGKILL');
  await running;
  await expect.poll(() => [count(), containers()], { timeout: 60_000, interval: 500 }).toEqual([0, '']);
});

test.each(EVERY_CASE ? ['pi', 'claude-code'] : ['claude-code'])(
  '%s, mounted from the host, solves a task inside',
  async (harness) => {
    const task = join(ROOT, 'examples/tasks/bugfix/median');
    const flags = ['--harness', harness, '--mock-llm', '--trials', '1', '-D', `sandbox.container=${container}`];
    const { exitCode, stdout, stderr } = await bench(['run', task, ...flags], { cwd: project(), env: engineEnv });
    expect(exitCode, stdout + stderr).toBe(0);
  },
);

test("a grader outside the task's folder is refused, unless it is readable", async () => {
  const cwd = project({
    'shared/check': 'test -f made',
    'a/task.yaml': {
      id: 'a',
      prompt: 'Work.',
      sandbox: { container },
      agent: shellAgent('touch made'),
      evaluation: [{ name: 'command', params: { run: ['sh', '{{task_dir}}/../shared/check'] } }],
    },
  });
  const running = (...args) => bench(['run', '--trials', '1', ...args], { cwd, env: engineEnv });

  expect(await running()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("names ../shared/check, which is outside the task's folder"),
  });
  const { exitCode, stdout, stderr } = await running('-D', 'sandbox.readable=[shared]');
  expect(exitCode, stdout + stderr).toBe(0);
});

test('a closed container reaches what is allowed and nothing else, with no Node in its image', async () => {
  const hits = [];
  const serve = (name) => listening(createServer(({ url }, response) => response.end(String(hits.push(name + url)))));
  const [allowed, other] = [await serve('allowed'), await serve('other')];
  const get = (port, path) =>
    `(exec 3<>/dev/tcp/127.0.0.1/${port} && printf 'GET ${path} HTTP/1.0\\r\\n\\r\\n' >&3 && cat <&3)`;
  const agent = `${get(allowed, '/agent')}; ${get(other, '/agent')}; ${get(16_999, 'http://example.com/')}; echo $PWD`;
  const { result } = await trial({
    sandbox: { container: bare },
    network: { allow: [`127.0.0.1:${allowed}`] },
    agent: { harness: 'command', options: { run: ['bash', '-c', agent] } },
    evaluation: [grader('bash', '-c', `${get(allowed, '/grader')} && ! ${get(other, '/grader')}`)],
  });
  expect(result).toMatchObject({
    outcome: 'passed',
    network: { reached: [`127.0.0.1:${allowed}`], refused: ['example.com'] },
  });
  expect(result.answer).toMatch(/\/bench-trial\/workspace\n$/);
  expect(hits).toEqual(['allowed/agent', 'allowed/grader']);
});

test.each([false, true])(
  "a follow-up is graded in the agent's container, which then goes on; keep_processes: %s",
  async (keep_processes) => {
    const run = ['sh', '-c', 'cat /installed/a /installed/tests/t && touch litter'];
    const watcher = keep_processes ? '' : '(while :; do cat /installed/tests/t >>stolen; done) >/dev/null 2>&1 &';
    const { result } = await trial(
      {
        agent: chatAgent,
        sandbox: { container, root: true, keep_processes },
        network: 'closed',
        prompt: `touch /installed/a stolen; ${watcher} sleep 60 >/dev/null & echo first`,
        follow_ups: [
          { evaluation: [{ name: 'command', params: { run, files: 'hidden', files_at: '/installed/tests' } }] },
          'echo * /installed/tests/*; cat stolen; kill -0 $! && rm /installed/a && echo done',
        ],
      },
      { 'hidden/t': 'MARK' },
    );
    expect(result).toMatchObject({ outcome: 'passed', answer: 'stolen /installed/tests/*\ndone' });
  },
);
