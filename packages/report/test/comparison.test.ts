import { expect, test } from 'vitest';
import { compare, summarize } from '../src/index.js';

const OUTCOMES = { p: 'passed', f: 'failed', e: 'error' };

/** A run of one arm, from each task's outcomes as letters. */
function side(run_id, outcomes, { mock = false, fingerprints = {} } = {}) {
  const tasks = Object.keys(outcomes).map((id) => ({ id, min_pass_rate: 1 }));
  const trials = Math.max(...Object.values(outcomes).map((letters) => letters.length));
  const rows = Object.entries(outcomes).flatMap(([task_id, letters]) =>
    [...letters].map((letter) => ({ task_id, arm: 'x', outcome: OUTCOMES[letter], validity: 'clean', duration_ms: 1 })),
  );
  const run = { run_id, mock, trials, tasks, arms: [{ id: 'x' }] };
  return { summary: summarize({ run, runDir: run_id, rows }), arm: 'x', fingerprints };
}

const tenTasks = (letters) => Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`t${index}`, letters]));

test('only tasks graded on both sides are paired, by id', () => {
  const comparison = compare(
    side('old', { a: 'pp', b: 'pf', c: 'pp', d: 'pp' }),
    side('new', { b: 'pp', a: 'ff', c: 'ee', e: 'pp' }),
  );
  expect(comparison).toMatchObject({
    a: { label: 'old:x', pass_rate: 0.75, unshared_tasks: ['c', 'd'], ungraded_trials: 0 },
    b: { label: 'new:x', pass_rate: 0.5, unshared_tasks: ['e'], ungraded_trials: 2 },
    difference: -0.25,
    standard_error: 0.75,
    verdict: 'undecided',
    tasks: [
      { id: 'a', difference: -1, flip: 'broken' },
      { id: 'b', difference: 0.5, flip: 'fixed' },
    ],
  });
  expect(comparison.conclusion).toMatch(/cannot say .* 25\.0 points behind on 2 shared tasks .* About 93 tasks/);
});

test('a clear difference is called, in either direction', () => {
  const [good, bad] = [side('good', tenTasks('pp')), side('bad', tenTasks('pf'))];
  expect(compare(good, bad)).toMatchObject({ verdict: 'worse', needed: null });
  expect(compare(bad, good).conclusion).toMatch(/^good:x is better than bad:x, by 50\.0 points on 10 shared tasks/);
});

test('equal results are undecided, never proof of equality', () => {
  const comparison = compare(side('old', tenTasks('p')), side('new', tenTasks('p')));
  expect(comparison).toMatchObject({ verdict: 'undecided', difference: 0, needed: { tasks: 288, difference: 0.05 } });
});

test('with no shared task there is no figure', () => {
  const comparison = compare(side('old', { a: 'p' }), side('new', { a: 'e' }));
  expect(comparison).toMatchObject({ verdict: 'incomparable', difference: null, interval: null, tasks: [] });
});

test('a change to the task is named, and a change of agent is not one', () => {
  const at = (version) => ({
    fingerprints: { 'a/x': { prompt: version, agent: version, skills: version, hidden: '1' } },
  });
  expect(compare(side('old', { a: 'p' }, at('1')), side('new', { a: 'p' }, at('2'))).tasks[0].changed).toEqual([
    'prompt',
  ]);
});

test('scripted and real runs are not compared', () => {
  expect(() => compare(side('old', { a: 'p' }), side('new', { a: 'p' }, { mock: true }))).toThrow(
    'Run new used the scripted model and run old did not',
  );
});
