import fc from 'fast-check';
import { expect, test } from 'vitest';
import { passAtK, passHatK } from '../src/statistics/pass-at-k.js';
import { passRate } from '../src/statistics/pass-rate.js';

const tasks = (count, passed, graded) => Array.from({ length: count }, () => ({ passed, graded }));
const percents = (tallies) => passRate(tallies).interval.map((end) => (100 * end).toFixed(1));

test('with one trial a task, the interval is Wilson’s', () => {
  expect(percents([...tasks(17, 1, 1), ...tasks(3, 0, 1)])).toEqual(['64.0', '94.8']);
  expect(percents(tasks(5, 1, 1))).toEqual(['56.6', '100.0']);
  expect(percents(tasks(5, 0, 1))).toEqual(['0.0', '43.4']);
});

test('repeats of tasks that never vary add no certainty, and repeats of those that do add some', () => {
  expect(percents([...tasks(17, 50, 50), ...tasks(3, 0, 50)])).toEqual(['64.0', '94.8']);
  expect(percents(tasks(5, 50, 50))).toEqual(['56.6', '100.0']);
  const once = passRate([...tasks(10, 1, 1), ...tasks(10, 0, 1)]).interval;
  expect(passRate(tasks(20, 5, 10)).interval[0]).toBeGreaterThan(once[0] + 0.05);
});

test('each task weighs the same, and an undefined figure is null', () => {
  const uneven = passRate([...tasks(1, 9, 9), ...tasks(1, 0, 1), ...tasks(1, 0, 0)]);
  expect(uneven).toMatchObject({ pass_rate: 0.5, standard_error: 0.5 });
  expect(passRate(tasks(1, 2, 3)).standard_error).toBeNull();
  expect(passRate(tasks(2, 0, 0))).toEqual({ pass_rate: null, standard_error: null, interval: null });
});

test('the interval lies in [0, 1], has width and holds the rate', () => {
  const tally = fc
    .integer({ min: 1, max: 30 })
    .chain((graded) => fc.record({ graded: fc.constant(graded), passed: fc.nat(graded) }));
  fc.assert(
    fc.property(fc.array(tally, { minLength: 1, maxLength: 40 }), (tallies) => {
      const { pass_rate, interval } = passRate(tallies);
      const [low, high] = interval;
      return low >= 0 && low <= pass_rate && pass_rate <= high && high <= 1 && low < high;
    }),
  );
});

// Each population maps a uniform draw to a task's true chance of passing.
test.each([
  ['alike', 0.7, () => 0.7],
  ['spread evenly', 0.5, (u) => u],
  ['mostly easy', 0.8, (u) => 1 - u ** 4],
  ['easy or hard', 0.68, (u) => (u < 0.7 ? 0.95 : 0.05)],
  ['alike but for a few impossible', 0.68, (u) => (u < 0.85 ? 0.8 : 0)],
])('the interval covers the true rate of tasks that are %s', (_, truth, chanceOf) => {
  let state = 20261225;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  for (const [count, graded] of [
    [10, 3],
    [10, 10],
    [50, 5],
  ]) {
    let covered = 0;
    for (let run = 0; run < 2000; run++) {
      const tallies = Array.from({ length: count }, () => {
        const chance = chanceOf(random());
        return { graded, passed: Array.from({ length: graded }, random).filter((u) => u < chance).length };
      });
      const [low, high] = passRate(tallies).interval;
      if (low <= truth && truth <= high) covered++;
    }
    expect(covered / 2000, `${count} tasks, ${graded} trials`).toBeGreaterThan(0.94);
  }
});

test('pass@k and pass^k are unbiased', () => {
  const p = 0.3;
  const weights = [1, 5, 10, 10, 5, 1].map((ways, passed) => ways * p ** passed * (1 - p) ** (5 - passed));
  const expected = (estimate, k) =>
    weights.reduce((total, weight, passed) => total + weight * estimate(tasks(1, passed, 5), k), 0);
  for (const k of [1, 2, 3, 4, 5]) {
    expect(expected(passAtK, k)).toBeCloseTo(1 - (1 - p) ** k, 12);
    expect(expected(passHatK, k)).toBeCloseTo(p ** k, 12);
  }
});

test('pass@k and pass^k are null when a task has fewer than k graded trials', () => {
  const tallies = [...tasks(1, 3, 3), ...tasks(1, 1, 2)];
  expect([passAtK(tallies, 2), passHatK(tallies, 2)]).toEqual([1, 0.5]);
  expect([passAtK(tallies, 3), passHatK(tallies, 3)]).toEqual([null, null]);
});
