import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, PAID, paidTask, refuse, rewrite, SAY_YES, SPEND_A_DOLLAR, task } from './stored-run.js';

const IDS = ['a', 'b', 'c', 'd', 'e'];

test('two arms are compared in every way that they can be named, and a real drop fails the gate', async () => {
  const script = 'test "$BENCH_ARM" = bad || echo yes';
  const cwd = project({
    ...Object.fromEntries(IDS.map((id) => [`tasks/${id}.task.yaml`, task(id, script)])),
    'e.yaml': { id: 'ab', tasks: ['tasks'], trials: 1, arms: [{ id: 'good' }, { id: 'bad' }] },
  });
  const compare = (...args) => bench(['compare', ...args], { cwd });
  expect(await compare('good', 'bad')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no stored run') });
  const { runDir } = await benchJson(['run', '-e', 'e.yaml'], { cwd });

  const { stdout, exitCode } = await compare('good', 'bad');
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^a +1\/1 +0\/1 +broken$/m);
  expect(stdout).toMatch(/^cost per solved task +unknown +-$/m);
  expect(stdout).toContain('bad is worse than good, by 100.0 points on 5 shared tasks');

  const gated = await compare(`${runDir}:good`, `${basename(runDir)}:bad`, '--fail-on-regression', '--json');
  expect(gated.exitCode).toBe(1);
  expect(JSON.parse(gated.stdout)).toMatchObject({ verdict: 'worse', difference: -1 });
  expect((await compare('bad', 'good', '--run', runDir, '--fail-on-regression')).exitCode).toBe(0);

  cpSync(runDir, join(cwd, 'bad'), { recursive: true });
  for (const [args, message] of [
    [['goood', 'good'], 'did you mean "good"'],
    [['good', 'good'], 'Both sides are the arm "good"'],
    [[runDir, './bad'], 'has the arms good, bad. Name one'],
    [['good', 'bad'], 'both a run and an arm'],
    [['e.yaml/x:good', 'good'], "e.yaml/x is not a run's folder"],
  ]) {
    expect(await compare(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  }
});

test('two runs: noise passes the gate, errors do not, and a regraded task is named', async () => {
  const script = `${SPEND_A_DOLLAR}; case "$MODE" in pass) ${SAY_YES};; error) ${refuse(400)}; exit 1;; esac`;
  const cwd = project({
    ...PAID,
    'tasks/a.task.yaml': paidTask('a', script),
    'tasks/b.task.yaml': paidTask('b', `${SPEND_A_DOLLAR}; ${SAY_YES}`),
  });
  const run = (MODE) => bench(['run', 'tasks', '--trials', '1', '--results-dir', MODE], { cwd, env: { MODE } });
  const gate = (...args) => bench(['compare', ...args, '--fail-on-regression'], { cwd });
  await run('pass');
  expect((await run('fail')).stdout).toMatch(/cost +per solved\n.* \$2\.00 +\$2\.00\n/);
  expect((await run('error')).stdout).toMatch(/if errors failed.*\ndefault +100\.0% +\S+ – 100\.0% +50\.0%/);

  const noise = await gate('pass', 'fail');
  expect(noise.exitCode).toBe(0);
  expect(noise.stdout).toMatch(/cannot say .* About \d+ tasks/);
  expect(noise.stdout).toMatch(/^cost per solved task +\$1\.00 +\$2\.00$/m);
  expect(noise.stdout).not.toContain('changed');

  const broken = await gate('pass', 'error');
  expect(broken).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no graded trial of a') });
  expect(broken.stdout).toContain('Left out, as graded only in A: a.');

  const evaluation = [{ name: 'answer_contains', params: { text: 'ye' } }];
  rewrite(cwd, 'tasks/b.task.yaml', { ...paidTask('b', `${SPEND_A_DOLLAR}; ${SAY_YES}`), evaluation });
  const { b } = JSON.parse((await gate('pass', 'fail', '--json')).stdout);
  await bench(['regrade', b.run_dir], { cwd });
  expect((await gate('pass', 'fail')).stdout).toMatch(/1 task changed between the runs.*: b \(evaluation\)/);
});
