import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairedDifference, tasksNeeded } from '../src/statistics/paired.js';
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

test('a difference of 0.03 with variance 1/9 needs 969 tasks', () => {
  expect(tasksNeeded(0.03, 1 / 9)).toBe(969);
});

test('the paired interval stays open when all differences are equal', () => {
  const intervalOf = (count, difference) => pairedDifference(Array(count).fill(difference)).interval;
  expect(intervalOf(10, 0).map((end) => end.toFixed(3))).toEqual(['-0.212', '0.212']);
  expect(intervalOf(4, -1)[1]).toBeGreaterThan(0);
  expect(intervalOf(5, -1)[1]).toBeLessThan(0);
  expect(pairedDifference([1])).toMatchObject({ mean: 1, standard_error: null });
  expect(pairedDifference([1, 0]).standard_error).toBe(0.5);
});

test('the paired interval lies in [-1, 1], has width, holds the mean and mirrors when the sides swap', () => {
  const difference = fc.integer({ min: -6, max: 6 }).map((sixths) => sixths / 6);
  fc.assert(
    fc.property(fc.array(difference, { minLength: 1, maxLength: 40 }), (differences) => {
      const { mean, interval } = pairedDifference(differences);
      const [low, high] = interval;
      expect(pairedDifference(differences.map((value) => -value)).interval[1]).toBeCloseTo(-low, 12);
      return low >= -1 && low <= mean && mean <= high && high <= 1 && low < high;
    }),
  );
});
