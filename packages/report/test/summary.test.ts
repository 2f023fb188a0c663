import { expect, test } from 'vitest';
import { summarize } from '../src/index.js';

const run = {
  trials: 4,
  arms: [{ id: 'x' }],
  tasks: [
    { id: 'a', min_pass_rate: 0.5 },
    { id: 'b', min_pass_rate: 1 },
    { id: 'c', min_pass_rate: 1 },
  ],
};
const spent = { validity: 'clean', audit: null, tokens: 10, cost_usd: 0.5, usage_complete: true, duration_ms: 1 };
const row = (task_id, outcome, more = {}) => ({ task_id, arm: 'x', outcome, ...spent, ...more });
const armOf = (rows) => summarize({ run, runDir: '/run', rows }).arms[0];

test('a timeout is not passed; errors and cancelled trials stay out of the rates', () => {
  const outcomes = ['passed', 'timeout', 'error', 'cancelled'];
  const arm = armOf([...outcomes.map((outcome) => row('a', outcome)), row('b', 'failed'), row('c', 'error')]);
  expect(arm).toMatchObject({
    counts: { passed: 1, failed: 1, timeout: 1, error: 2, cancelled: 1 },
    not_run: 6,
    pass_rate: 0.25,
    tasks: [
      { pass_rate: 0.5, verdict: 'passed' },
      { pass_rate: 0, verdict: 'failed' },
      { pass_rate: null, verdict: null },
    ],
  });
});

test('a total is known only when every trial reported in full', () => {
  const costWith = (more) => armOf([row('a', 'passed'), row('b', 'passed', more)]).cost_usd;
  expect(costWith({})).toEqual({ total: 1, at_least: 1 });
  expect(costWith({ cost_usd: null })).toEqual({ total: null, at_least: 0.5 });
  expect(costWith({ usage_complete: false })).toEqual({ total: null, at_least: 1 });
  expect(armOf([row('a', 'passed', { tokens: null })]).tokens).toEqual({ total: null, at_least: null });
});

test.each([
  ['passed', 'contaminated', null, 'contaminated', 0],
  ['failed', 'contaminated', null, 'failed', 0],
  ['passed', 'unauditable', null, 'passed', 1],
  ['passed', 'contaminated', { evaluation_validity: 'clean' }, 'passed', 1],
  ['passed', 'contaminated', { official_outcome: 'pass' }, 'passed', 1],
  ['passed', 'clean', { evaluation_validity: 'contaminated' }, 'contaminated', 0],
  ['failed', 'contaminated', { task_outcome: 'pass' }, 'contaminated', 0],
  ['error', 'clean', { task_outcome: 'fail' }, 'failed', 0],
  ['passed', 'clean', { task_outcome: 'pass', official_outcome: 'invalid' }, 'invalid', null],
])('%s and %s, with the audit %j, counts as %s', (outcome, validity, audit, standing, pass_rate) => {
  const arm = armOf([row('a', outcome, { validity, audit })]);
  expect(arm).toMatchObject({ counts: { [standing]: 1 }, pass_rate, audited: audit ? 1 : 0 });
});

test("healing, the judge and snapshots are summed apart from the agent's figures", () => {
  const usage = { tokens: 4, cost_usd: 2, usage_complete: true };
  const arm = armOf([
    row('a', 'passed', { snapshot: 'saved', judging: usage }),
    row('a', 'failed', { snapshot: 'regressed', judging: usage, repair: 'clean', healing: { ...usage, hops: 2 } }),
    row('a', 'failed', { validity: 'contaminated', repair: 'clean', healing: { ...usage, hops: 3 } }),
    row('a', 'failed', { repair: 'clean', audit: { task_outcome: 'fail' } }),
  ]);
  expect(arm).toMatchObject({
    pass_rate: 0.25,
    counts: { passed: 1, healed: 1, failed: 2 },
    cost_usd: { total: 2 },
    judging: { cost_usd: { total: 4 } },
    healing: { trials: 2, hops: 5, cost_usd: { total: 4 } },
    snapshots: { matched: 0, saved: 1, regressed: 1, missing: 0 },
  });
});

test('errors and cancelled trials count as failures in a rate of their own, and invalid ones in neither', () => {
  const invalid = row('a', 'failed', { audit: { official_outcome: 'invalid' } });
  const arm = armOf([row('a', 'passed'), row('a', 'cancelled'), invalid, row('b', 'passed'), row('c', 'error')]);
  expect(arm).toMatchObject({ pass_rate: 1, pass_rate_if_errors_failed: 0.5 });
  expect(armOf([row('a', 'error')])).toMatchObject({ pass_rate: null, pass_rate_if_errors_failed: 0 });
  expect(armOf([]).pass_rate_if_errors_failed).toBeNull();
});

test('failures and earlier attempts add to the price of a solved task, and unknown stays unknown', () => {
  const rows = [row('a', 'passed'), row('a', 'failed', { tokens: null })];
  expect(summarize({ run, runDir: '/run', rows, attempts: [row('a')] }).arms[0]).toMatchObject({
    per_trial: { cost_usd: { total: 0.75 }, tokens: { total: null, at_least: 10 }, duration_ms: 1.5 },
    per_solved_task: { cost_usd: { total: 1.5 }, tokens: { total: null, at_least: 20 }, duration_ms: 3 },
  });
  expect(armOf([row('a', 'failed', { cost_usd: null })])).toMatchObject({
    per_trial: { cost_usd: { total: null, at_least: null } },
    per_solved_task: null,
  });
  expect(armOf([]).per_trial).toBeNull();
});

test('a verdict is provisional when the missing trials could have changed it', () => {
  const tasksWith = (...outcomes) =>
    armOf(['a', 'b'].flatMap((id) => outcomes.map((outcome) => row(id, outcome)))).tasks;
  const provisional = (...outcomes) => tasksWith(...outcomes).map((task) => task.provisional);
  expect(provisional('passed', 'passed', 'error')).toEqual([false, true, false]);
  expect(provisional('failed', 'failed', 'cancelled')).toEqual([true, false, false]);
});

test('an arm with a damaged result has spent at least what the others report', () => {
  const damaged = [{ task_id: 'b', arm: 'x', trial: 1 }];
  const [arm] = summarize({ run, runDir: '/run', rows: [row('a', 'passed')], damaged }).arms;
  expect(arm).toMatchObject({ cost_usd: { total: null, at_least: 0.5 }, tokens: { total: null, at_least: 10 } });
});
