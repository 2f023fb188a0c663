import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';

const task = (id, more = {}) => ({
  id,
  prompt: 'Say yes.',
  evaluation: [{ name: 'answer_contains', params: { text: 'yes' } }],
  ...more,
});
const FILES = {
  'bench.yaml': { tasks: ['tasks'], defaults: { agent: { harness: 'command', options: { run: ['echo', 'yes'] } } } },
  'tasks/a.task.yaml': task('a', { suite: 'easy', description: 'The \u001b[31mfirst' }),
  'tasks/b.task.yaml': task('b', { limits: { timeout_seconds: 9 } }),
  'ab.yaml': { id: 'ab', tasks: ['tasks'], arms: [{ id: 'x' }, { id: 'y', limits: { timeout_seconds: 5 } }] },
};

test('plan shows the matrix and the layer behind each setting, and writes nothing', async () => {
  const cwd = project(FILES);
  const { stdout, exitCode } = await bench(['plan', '-e', 'ab.yaml', '--trials', '4'], { cwd });

  expect(exitCode).toBe(0);
  expect(stdout).toContain('ab: 2 tasks × 2 arms × 4 trials = 16 trials');
  expect(stdout).toMatch(/^a +easy +4 +4$/m);
  expect(stdout).toMatch(/agent\.harness +command +project defaults/);
  expect(stdout).toMatch(/limits\.timeout_seconds +3600 +default, for a\n +9 +task, for b/);
  expect(stdout).toMatch(/limits\.timeout_seconds +5 +arm y/);
  expect(readdirSync(cwd).sort()).toEqual(['ab.yaml', 'bench.yaml', 'tasks']);
});

test('plan takes every flag of run', async () => {
  const cwd = project();
  const flagsOf = async (name) => (await bench([name, '--help'], { cwd })).stdout.match(/--[a-z-]+/g);
  expect(await flagsOf('plan')).toEqual(await flagsOf('run'));
});

test('with --json, a refusal is one document that holds its problems', async () => {
  const args = ['run', '--json', '--task', 'a', '-D', 'agent.permission_mode=plan'];
  const { stdout, exitCode } = await bench(args, { cwd: project(FILES) });
  expect(exitCode).toBe(2);
  expect(JSON.parse(stdout).error).toMatchObject({
    name: 'HarnessContractError',
    problems: [{ kind: 'contract', key: 'agent.permission_mode' }],
  });
});

test('a path that escapes exits 3', async () => {
  const cwd = project({ ...FILES, 'tasks/c/task.yaml': task('c', { workspace: { template: '..' } }) });
  expect((await bench(['plan'], { cwd })).exitCode).toBe(3);
});

test.each([
  [['run', '--trials', '1.5'], 'whole number'],
  [['run', '--results-dir', ''], 'must not be empty'],
  [['plan', '--trails', '2'], '--trials'],
  [['lsit'], 'list'],
])('%j is a usage error', async (args, hint) => {
  const { stdout, stderr, exitCode } = await bench([...args, '--json'], { cwd: project() });
  expect(exitCode).toBe(2);
  expect(stderr).toContain(hint);
  expect(JSON.parse(stdout).error.name).toBe('UsageError');
});

test('list shows the chosen tasks as plain text', async () => {
  const { stdout } = await bench(['list', '--suite', 'easy'], { cwd: project(FILES) });
  expect(stdout.split('\n').slice(1)).toEqual(['a     easy   tasks/a.task.yaml  The first']);
});

test('config shows origins, and no value of .env or of a key', async () => {
  const cwd = project({
    'bench.yaml': 'trials: 7\ndefaults:\n  agent:\n    system_prompt: Use from-the-file.\n',
    '.env': 'GATEWAY=from-the-file\n',
  });
  const env = { ACME_API_KEY: 'from-the-host', BENCH_CONCURRENCY: '5' };
  const text = (await bench(['config'], { cwd, env })).stdout;
  const json = (await bench(['config', '--json'], { cwd, env })).stdout;

  expect(text).toMatch(/trials +7 +bench\.yaml:1/);
  expect(text).toMatch(/concurrency +5 +.*BENCH_CONCURRENCY/);
  expect(text).toMatch(/system_prompt +Use \[redacted:GATEWAY\]\. +bench\.yaml:4/);
  expect(JSON.parse(json).variables).toMatchObject([
    { name: 'ACME_API_KEY', source: 'environment' },
    { name: 'GATEWAY', source: '.env' },
  ]);
  expect(text + json).not.toContain('from-the');
});

test("a project's plugins load by path and by package name, and one that cannot is named", async () => {
  const plugin = (name) => `export default { name: '${name}', spiVersion: 1 };`;
  const files = (plugins) => ({
    ...FILES,
    'bench.yaml': { ...FILES['bench.yaml'], plugins },
    'my plugin.mjs': plugin('mine'),
    'node_modules/old/package.json': '{"exports": {"import": "./index.mjs"}}',
    'node_modules/old/index.mjs': plugin('old').replace('1', '0'),
  });
  const plan = (plugins) => bench(['plan'], { cwd: project(files(plugins)) });

  expect((await plan(['./my plugin.mjs'])).exitCode).toBe(0);
  expect((await plan(['old'])).stderr).toContain('Plugin "old" is for SPI version 0');
  expect((await plan(['absent'])).stderr).toContain('Plugin "absent" cannot be loaded');
});

test('--version and --help load no package but commander', async () => {
  const hook = `export function resolve(name, context, next) {
    if (!/^(\\.|node:|file:|commander$)/.test(name)) throw new Error('loaded ' + name);
    return next(name, context);
  }`;
  const cwd = project({
    'hook.mjs': hook,
    'watch.mjs': "import { register } from 'node:module'; register('./hook.mjs', import.meta.url);",
  });
  const watched = (flag) => startBench([flag], { cwd, env: { NODE_OPTIONS: '--import ./watch.mjs' } });

  expect(await watched('--version')).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+/) });
  expect((await watched('--help')).exitCode).toBe(0);
  expect((await watched('list')).stderr).toContain('loaded @bench/');
});
