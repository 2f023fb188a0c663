import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';

const task = (id, script, more = {}) => ({
  id,
  prompt: 'Say yes.',
  agent: { harness: 'command', options: { run: ['sh', '-c', script] } },
  evaluation: [{ name: 'answer_contains', params: { text: 'yes' } }],
  ...more,
});
const stored = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const run = (cwd, ...args) => bench(['run', '.', '--results-dir', 'out', ...args], { cwd });
const FAILS_SECOND = '[ $BENCH_TRIAL = 2 ] && echo no || echo yes';

test('--json prints the stored summary alone, with progress on stderr', async () => {
  const cwd = project({
    'a.task.yaml': task('a', 'echo yes', { suite: 'easy' }),
    'b.task.yaml': task('b', FAILS_SECOND, { min_pass_rate: 0.5 }),
  });
  const { stdout, stderr, exitCode } = await run(cwd, '--json', '--trials', '2');
  const summary = JSON.parse(stdout);

  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/failed +b\/default\/2/);
  expect(summary).toEqual(stored(summary.run_dir, 'summary.json'));
  expect(summary.arms).toMatchObject([
    {
      id: 'default',
      counts: { passed: 3, failed: 1 },
      pass_rate: 0.75,
      pass_at_k: { 1: 0.75, 2: 1 },
      pass_hat_k: { 1: 0.75, 2: 0.5 },
      cost_usd: { total: null },
    },
  ]);
  expect(stored(summary.run_dir, 'run.json')).toMatchObject({
    finished_at: expect.any(String),
    mock: false,
    trials: 2,
    tasks: [
      { id: 'a', suite: 'easy', min_pass_rate: 1 },
      { id: 'b', suite: null, min_pass_rate: 0.5 },
    ],
  });
});

test('a failed task exits 1, and the report groups the reasons and names the evidence', async () => {
  const idle = { agent: { harness: 'none' }, evaluation: [{ name: 'file_exists', params: { expected_files: ['x'] } }] };
  const cwd = project({ 'a.task.yaml': task('a', '', idle), 'b.task.yaml': task('b', FAILS_SECOND) });
  const { stdout, exitCode } = await run(cwd);

  expect(exitCode).toBe(1);
  expect(stdout.match(/file_exists: missing: x/g)).toHaveLength(1);
  expect(stdout).toMatch(/a +×3 +out\/\S+\/trials\/a\/default\/1/);
  const evidence = stdout.match(/b +×1 +(\S+)/)[1];
  expect(stored(cwd, evidence, 'result.json')).toMatchObject({ trial: 2, outcome: 'failed' });
  expect(stdout).toMatch(/default +33\.3% +[\d.]+% – [\d.]+% +2 +4 +unknown +unknown/);
});

test("an error exits 2 and stays out of the rate, and the agent's escape codes are not printed", async () => {
  const crash = String.raw`printf '\033]0;title\007\033[2J\302\233boom\r' >&2; exit 75`;
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes'), 'b.task.yaml': task('b', crash) });
  const { stdout, stderr, exitCode } = await run(cwd, '--trials', '1', '--retries', '0');

  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/error default: temporary_failure: .*oom/);
  expect(stdout).toMatch(/default +100\.0%/);
  expect(`${stdout}${stderr}`.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s cancels the trial, starts no other and exits 130', async (signal) => {
  const marks = project();
  const script = `[ $BENCH_TRIAL = 1 ] && echo yes || exec sleep 600`;
  const cwd = project({ 'a.task.yaml': task('a', script) });
  const running = startBench(['run', '.', '--results-dir', marks, '--concurrency', '1', '--json'], { cwd });
  const secondBegan = () =>
    readdirSync(marks).some((id) => existsSync(join(marks, id, 'trials/a/default/2/stdout.log')));
  await expect.poll(secondBegan, { timeout: 100_000 }).toBe(true);
  running.kill(signal);
  const { stdout, exitCode } = await running;
  const summary = JSON.parse(stdout);

  expect(exitCode).toBe(130);
  expect(summary).toMatchObject({ interrupted: true, arms: [{ counts: { passed: 1, cancelled: 1 }, not_run: 1 }] });
  expect(stored(summary.run_dir, 'summary.json')).toEqual(summary);
});

test('a run whose reader has gone still finishes', async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes') });
  const running = startBench(['run', '.', '--results-dir', 'out'], { cwd });
  running.stdout.destroy();
  running.stderr.destroy();

  expect((await running).exitCode).toBe(0);
  const [id] = readdirSync(join(cwd, 'out'));
  expect(stored(cwd, 'out', id, 'summary.json').arms[0].counts.passed).toBe(3);
});

test('a results folder that cannot be made is named', async () => {
  const { stderr, exitCode } = await run(project({ 'a.task.yaml': task('a', 'echo yes'), out: 'a file' }));
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/^error: Results cannot be written to \S+out: /);
});
