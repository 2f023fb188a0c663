import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, onlyRunIn, PAID, paidTask, refuse, SAY_YES, SPEND_A_DOLLAR, stored, task } from './stored-run.js';

test('only a transient error is retried, and each attempt is kept and paid for', async () => {
  const cwd = project({
    ...PAID,
    'a.task.yaml': paidTask('a', `${SPEND_A_DOLLAR}; ${refuse(503)}`),
    'b.task.yaml': paidTask('b', `${SPEND_A_DOLLAR}; ${refuse(400)}`),
  });
  const { arm, runDir, stderr } = await benchJson(['run', '--trials', '1', '--retries', '1'], { cwd });

  expect(stderr.match(/(?<=retrying +)\S+/g)).toEqual(['a/default/1']);
  expect(arm).toMatchObject({ counts: { error: 2 }, earlier_attempts: 1, cost_usd: { total: 3 } });
  expect(stored(runDir, 'attempts/a/default/1/1/result.json').error.code).toBe('provider_unavailable');
});

test.each([
  [401, 'provider_auth'],
  [402, 'provider_credit'],
])('status %i three times in a row halts the run, though another model works', async (status, reason) => {
  const cwd = project({
    ...PAID,
    'a.task.yaml': paidTask('a', SAY_YES, 'other'),
    'b.task.yaml': paidTask('b', refuse(status)),
  });
  const { summary, arm, stderr, exitCode } = await benchJson(['run', '--trials', '9', '--concurrency', '1'], { cwd });

  expect(exitCode).toBe(2);
  expect(summary.halted.reason).toBe(reason);
  expect(arm).toMatchObject({ counts: { passed: 3, error: 3 }, not_run: 12, earlier_attempts: 0 });
  expect(stderr.match(/halted: .* 3 trials in a row of paid with priced/g)).toHaveLength(1);
});

test('the budget stops a trial as it spends, and a resume counts what was spent, by a killed trial too', async () => {
  const script = `${SPEND_A_DOLLAR}; [ "$N$MODE" = 2slow ] && exec sleep 600; ${SAY_YES}`;
  const cwd = project({ ...PAID, 'a.task.yaml': paidTask('a', script) });
  const out = project();
  const env = { MODE: 'slow' };
  const killed = startBench(['run', '--concurrency', '1', '--budget-usd', '2.5', '--results-dir', out], { cwd, env });
  const logs = () => readdirSync(out).map((id) => join(out, id, 'trials/a/default/2/events.jsonl'));
  const secondSpent = () => logs().some((log) => existsSync(log) && readFileSync(log, 'utf8').includes('usage'));
  await expect.poll(secondSpent, { timeout: 100_000 }).toBe(true);
  killed.kill('SIGKILL');
  await killed;
  const resume = (...more) => benchJson(['run', '--resume', onlyRunIn(out), ...more], { env: more.length ? {} : env });

  const halted = await resume();
  expect(halted.exitCode).toBe(2);
  expect(halted.stderr).toContain('the budget of $2.5 is used up ($3.00 spent)');
  expect(halted.arm).toMatchObject({ counts: { passed: 1, cancelled: 1 }, not_run: 1, cost_usd: { at_least: 3 } });
  expect((await resume()).summary).toEqual(halted.summary);
  const { summary, arm } = await resume('--budget-usd', '6');
  expect(summary.halted).toBeNull();
  expect(arm).toMatchObject({ counts: { passed: 3 }, cost_usd: { at_least: 5 } });
});

test('a budget that cannot be fed is refused by plan', async () => {
  const cwd = project({
    ...PAID,
    'a.task.yaml': task('a', 'echo yes'),
    'b.task.yaml': paidTask('b', SAY_YES, 'unheard-of'),
    'c.task.yaml': paidTask('c', SAY_YES),
  });
  const { summary, exitCode } = await benchJson(['plan', '--budget-usd', '5'], { cwd });
  expect(exitCode).toBe(2);
  expect(summary.error.problems).toMatchObject([
    { key: 'budget_usd', layer: '--budget-usd', affects: ['a/default'] },
    { message: expect.stringContaining('unheard-of has no known price'), affects: ['b/default'] },
  ]);
});
