import { expect, test } from 'vitest';
import { EVERY_CASE } from '../../../test/support/cases.js';
import { formatComparisons } from '../src/formats/index.js';
import { answersOf, costResult, gate, passRateResult } from '../src/gate/index.js';
import { smallestDifference } from '../src/index.js';
import { chanceOfDrop } from '../src/statistics/exact.js';
import { note, RUNS, SIZES, shareOf, sideOf, simulator } from './simulation.js';

const times = (count, value) => Array(count).fill(value);
const gateOf = (a, b, trials = 3, options = {}) => gate(sideOf('old', a, trials), sideOf('new', b, trials), options);

/** `chancesOf` takes a uniform draw and the task's place, and gives its chances of passing under A and B. */
function simulated({ random, passes }, [count, trials], chancesOf) {
  const chances = Array.from({ length: count }, (_, place) => chancesOf(random(), place));
  const [a, b] = [0, 1].map((side) => chances.map((pair) => passes(pair[side], trials)));
  return gateOf(a, b, trials);
}

function firings(name, chancesOf) {
  const source = simulator();
  const fires = (size) => passRateResult(simulated(source, size, chancesOf)) === 'failed';
  const [sizes, runs] = EVERY_CASE ? [SIZES, 5 * RUNS] : [SIZES.slice(0, 2), RUNS / 2];
  const shares = sizes.map((size) => shareOf(runs, () => fires(size)));
  note(name, shares);
  return shares;
}

test('the chance of a drop is counted exactly', () => {
  const task = (before, after) => [before, after].map((passed) => ({ passed, graded: 3 }));
  expect(chanceOfDrop([task(3, 0)])).toBeCloseTo(1 / 20, 12);
  expect(chanceOfDrop([task(3, 0), task(3, 0), task(3, 3), task(0, 0)])).toBeCloseTo(1 / 400, 12);
  expect(chanceOfDrop([task(3, 1), task(2, 1)])).toBeCloseTo((4 / 20) * (10 / 20) + (12 / 20) * (1 / 20), 12);
});

test('four broken tasks of ten fire the gate and are named, though that proves nothing of other tasks', () => {
  const comparison = gateOf(times(10, 3), [...times(4, 0), ...times(6, 3)]);
  expect(comparison.verdict).toBe('undecided');
  expect(passRateResult(comparison)).toBe('failed');
  expect(answersOf(comparison)[0].answer).toBe(
    'Yes. The candidate passed 18 of 30 trials, and the baseline 30 of 30. With nothing changed, a drop this large comes less than ' +
      'once in 10,000 runs. Broke: t0, t1, t2, t3.',
  );
});

test('they fire it whatever the six other tasks steadily do', () => {
  for (const steady of [0, 1, 2, 3]) {
    const others = times(6, steady);
    expect(passRateResult(gateOf([...times(4, 3), ...others], [...times(4, 0), ...others]))).toBe('failed');
  }
});

test.each([
  ['on noise; tasks are coin flips', () => [0.5, 0.5]],
  ['on noise; tasks are spread evenly', (u) => [u, u]],
  ['on noise; tasks nearly always pass', () => [0.95, 0.95]],
])('the gate fires at most one time in forty %s', (name, chancesOf) => {
  expect(Math.max(...firings(name, chancesOf))).toBeLessThanOrEqual(0.025);
});

test('the gate catches a drop from 80% to 50% on 10 tasks of 3 trials', () => {
  expect(firings('on a drop from 80% to 50%', () => [0.8, 0.5])[1]).toBeGreaterThanOrEqual(0.6);
});

test('the gate catches four broken tasks among noisy ones', () => {
  const chancesOf = (_, place) => (place < 4 ? [1, 0] : [0.8, 0.8]);
  expect(firings('on 4 broken tasks; the others pass 80%', chancesOf)[1]).toBeGreaterThan(0.97);
});

test('missing trials neither fire the gate nor let a candidate through', () => {
  const patchy = { passed: 0, graded: 1 };
  const comparison = gateOf(times(10, 3), [patchy, patchy, ...times(8, 3)]);
  expect(comparison.these_tasks).toMatchObject({ verdict: 'undecided', could_be_worse: true });
  expect(passRateResult(comparison)).toBe('unknown');
  expect(passRateResult(gateOf(times(10, 3), [{ passed: 2, graded: 2 }, ...times(9, 3)]))).toBe('passed');
});

test('cost fails the gate when it rises past the limit by more than noise, and cannot pass unmeasured', () => {
  const costing = (...costs_usd) => times(4, { passed: 3, costs_usd });
  const resultFor = (b) => costResult(gateOf(costing(1, 1.1, 1.2), b, 3, { maxCostIncrease: 0.2 }));
  expect(resultFor(costing(2, 2, 2))).toBe('failed');
  expect(resultFor(costing(1.2, 1.32, 1.44))).toBe('passed');
  expect(resultFor([...costing(1, 1.1, 1.2).slice(1), { passed: 3, costs_usd: [1, 1, 30] }])).toBe('passed');
  expect(resultFor([...costing(1, 1.1, 1.2).slice(2), ...costing(5, 5, 5).slice(2)])).toBe('failed');
  expect(resultFor(costing(1))).toBe('unknown');
});

test('the Markdown answers both questions, and keeps a name as text', async () => {
  const [a, b] = [times(2, 3), times(2, 0)].map((tasks) =>
    tasks.map((passed, place) => ({ passed, task_id: `@all|<b>${place}` })),
  );
  const markdown = await formatComparisons([gateOf(a, b)]);
  expect(markdown).toMatch(/^## bench: `x` got worse\n\n\*\*Did these tasks get worse\?\*\* Yes\./);
  expect(markdown).toContain('**Will it hold on other tasks?** ');
  expect(markdown).toMatch(/^\| `@all\\\|<b>0` +\| 3\/3 \| 0\/3 /m);
});

test.each([[[10, 3]], [[30, 1]], [[20, 5]]])('the smallest difference of %j shows about four times in five', (size) => {
  const gaps = smallestDifference(...size, 0.95);
  const source = simulator();
  const shown = (gap, verdictOf) =>
    shareOf(300, () => verdictOf(simulated(source, size, () => [0.5 + gap / 2, 0.5 - gap / 2])) === 'worse');
  const shares = [
    shown(gaps.these_tasks, ({ these_tasks }) => these_tasks.verdict),
    shown(gaps.further_tasks, ({ verdict }) => verdict),
  ];
  note(`smallest difference ${size}`, shares);
  for (const share of shares) expect(Math.abs(share - 0.8)).toBeLessThan(0.1);
});
