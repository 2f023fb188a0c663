import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, summarize } from '../src/index.js';

const OUTCOMES = { p: 'passed', f: 'failed', e: 'error', c: 'cancelled', i: 'failed' };
const INVALID = { official_outcome: 'invalid' };

/** A run of one arm, from each task's outcomes as letters. `i` was ruled invalid, and `-` did not run. */
function side(run_id, outcomes, { mock = false, fingerprints = {} } = {}) {
  const tasks = Object.keys(outcomes).map((id) => ({ id, min_pass_rate: 1 }));
  const trials = Math.max(...Object.values(outcomes).map((letters) => letters.length));
  const rows = Object.entries(outcomes).flatMap(([task_id, letters]) =>
    [...letters.replaceAll('-', '')].map((letter) => ({
      ...{ task_id, arm: 'x', validity: 'clean', duration_ms: 1 },
      outcome: OUTCOMES[letter],
      audit: letter === 'i' ? INVALID : null,
    })),
  );
  const run = { run_id, mock, trials, tasks, arms: [{ id: 'x' }] };
  return { summary: summarize({ run, runDir: run_id, rows }), arm: 'x', fingerprints };
}

/** From pairs of a number of tasks and the outcomes of each. */
const tasksOf = (...groups) => ({ ...groups.flatMap(([count, letters]) => Array(count).fill(letters)) });
const tenTasks = (letters) => tasksOf([10, letters]);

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

test.each([
  ['errors', 'pe'],
  ['cancelled trials', 'pc'],
  ['trials that never finished', 'p-'],
])('a lead that rests on %s is no verdict', (_, letters) => {
  const [steady, patchy] = [side('steady', tenTasks('pf')), side('patchy', tenTasks(letters))];
  const ahead = compare(steady, patchy);
  expect(ahead).toMatchObject({ difference: 0.5, verdict: 'undecided', needed: null, could_be_worse: false });
  expect(ahead.interval[0]).toBeGreaterThan(0);
  expect(ahead.interval_with_missing[0]).toBeCloseTo(-0.2124, 4);
  expect(ahead.conclusion).toContain('with the 10 missing trials, the interval could reach from -21.2 to +');
  expect(ahead.tasks.map(({ flip }) => flip)).toEqual(Array(10).fill(null));
  expect(compare(patchy, steady)).toMatchObject({ verdict: 'undecided', could_be_worse: true });
});

test('a task with no graded trial may have gone either way, and one ruled invalid is left out', () => {
  const baseline = side('old', tasksOf([6, 'f'], [6, 'p']));
  expect(compare(baseline, side('new', tasksOf([6, 'p'], [6, 'e']))).verdict).toBe('undecided');
  expect(compare(baseline, side('new', tasksOf([6, 'p'], [6, 'i']))).verdict).toBe('better');
});

test('a lead that no missing trial can undo is a verdict', () => {
  const comparison = compare(side('old', tenTasks('fff')), side('new', tenTasks('ppe')));
  expect(comparison.verdict).toBe('better');
  expect(comparison.conclusion).toContain('That holds however the 10 missing trials would have gone');
});

test('an arm with under half of its trials graded is neither better nor worse', () => {
  const baseline = side('old', tasksOf([40, 'ffff']));
  expect(compare(baseline, side('new', tasksOf([40, 'ppee'])))).toMatchObject({
    verdict: 'better',
    b: { ranked: true },
  });
  const patchy = side('new', tasksOf([39, 'ppee'], [1, 'peee']));
  expect(compare(baseline, patchy)).toMatchObject({
    verdict: 'undecided',
    needed: null,
    b: { ranked: false, pass_rate: 1 },
    conclusion: expect.stringContaining('new:x is not ranked: only 79 of its 160 trials were graded.'),
  });
  expect(compare(patchy, baseline)).toMatchObject({ verdict: 'undecided', could_be_worse: true });
});

test('a verdict holds, and a possible drop is flagged, for every way that the missing trials could have gone', () => {
  const groups = fc.array(fc.tuple(fc.integer({ min: 1, max: 12 }), fc.nat(3), fc.nat(3)), {
    minLength: 1,
    maxLength: 3,
  });
  const gaps = fc.array(fc.tuple(fc.nat(1), fc.nat(100), fc.nat(2)), { minLength: 1, maxLength: 4 });
  const letters = (passes) => 'p'.repeat(passes).padEnd(3, 'f');
  fc.assert(
    fc.property(groups, gaps, (shape, holes) => {
      const both = [1, 2].map((arm) => shape.flatMap((group) => Array(group[0]).fill(letters(group[arm]))));
      for (const [arm, task, trial] of holes) {
        const index = task % both[arm].length;
        both[arm][index] = [...both[arm][index]].with(trial, 'e').join('');
      }
      const compared = (sides) => compare(...sides.map((tasks, arm) => side(`r${arm}`, { ...tasks })));
      const { verdict, could_be_worse, interval_with_missing } = compared(both);
      fc.pre(verdict !== 'incomparable');
      for (let bits = 0; bits < 2 ** holes.length; bits++) {
        let next = 0;
        const whole = compared(
          both.map((tasks) => tasks.map((task) => task.replace(/e/g, () => 'fp'[(bits >> next++) & 1]))),
        );
        expect(whole.interval[0]).toBeGreaterThanOrEqual(interval_with_missing[0] - 1e-9);
        expect(whole.interval[1]).toBeLessThanOrEqual(interval_with_missing[1] + 1e-9);
        if (verdict !== 'undecided') expect(whole.verdict).toBe(verdict);
        else if (whole.verdict === 'worse') expect(could_be_worse).toBe(true);
      }
    }),
    { numRuns: 60 },
  );
});

test('a missing trial that passes can lower the interval too, by adding to the variance', () => {
  const baseline = side('old', tasksOf([61, 'ffffffffff']));
  const candidate = (last) => side('new', tasksOf([38, 'ffffffffff'], [22, 'pfffffffff'], [1, last]));
  const [low] = compare(baseline, candidate('pppppppeee')).interval_with_missing;
  const ends = ['pppppppfff', 'pppppppppp'].map((last) => compare(baseline, candidate(last)).interval[0]);
  expect(ends[1]).toBeLessThan(ends[0]);
  expect(low).toBeLessThanOrEqual(ends[1]);
});

test('one of several comparisons needs a wider lead', () => {
  const sides = [side('old', tasksOf([20, 'f'])), side('new', tasksOf([6, 'p'], [14, 'f']))];
  expect(compare(...sides)).toMatchObject({ verdict: 'better', confidence: 0.95 });
  expect(compare(...sides, 10)).toMatchObject({
    verdict: 'undecided',
    conclusion: expect.stringContaining('99.5% interval'),
  });
});

test('no tasks are asked for to show a difference that the interval rules out', () => {
  const { needed, interval, conclusion } = compare(side('old', tasksOf([100, 'p'])), side('new', tasksOf([100, 'p'])));
  expect(interval[1]).toBeLessThan(0.05);
  expect(needed).toBeNull();
  expect(conclusion).toMatch(/\)\. A difference of 5\.0 points is ruled out\.$/);
});
