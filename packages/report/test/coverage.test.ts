import { expect, test } from 'vitest';
import { pairedDifference, tasksNeeded } from '../src/statistics/paired.js';
import { passRate } from '../src/statistics/pass-rate.js';
import { note, RUNS, SIZES, shareOf, simulator } from './simulation.js';

/** For each size, the share of runs in which something held. */
function sharesOf(holds, sizes = SIZES) {
  const source = simulator();
  return sizes.map(([count, trials]) => shareOf(RUNS, () => holds(source, count, trials)));
}

function pairedInterval({ random, passes }, count, trials, chancesOf) {
  const differences = Array.from({ length: count }, () => {
    const [a, b] = chancesOf(random());
    return (passes(b, trials) - passes(a, trials)) / trials;
  });
  return pairedDifference(differences).interval;
}

const holds = ([low, high], truth) => low <= truth && truth <= high;

function expectAbout95(shares) {
  // Ten tasks tried once have eleven possible rates, so coverage moves in steps around 95%.
  expect(shares[0]).toBeGreaterThan(0.91);
  expect(Math.min(...shares.slice(1))).toBeGreaterThan(0.935);
  // An interval that is simply too wide would pass the above.
  expect(shares.at(-1)).toBeLessThan(0.975);
}

// Each population maps a uniform draw to a task's true chance of passing.
test.each([
  ['alike', 0.7, () => 0.7],
  ['spread evenly', 0.5, (u) => u],
  ['mostly easy', 0.8, (u) => 1 - u ** 4],
  ['easy or hard', 0.68, (u) => (u < 0.7 ? 0.95 : 0.05)],
  ['alike but for a few impossible', 0.68, (u) => (u < 0.85 ? 0.8 : 0)],
])('the interval covers the true rate of tasks that are %s', (name, truth, chanceOf) => {
  const shares = sharesOf(({ random, passes }, count, graded) => {
    const tallies = Array.from({ length: count }, () => ({ graded, passed: passes(chanceOf(random()), graded) }));
    return holds(passRate(tallies).interval, truth);
  });
  note(name, shares);
  expectAbout95(shares);
});

test.each([
  ['is the same', 0, (u) => [u, u]],
  ['gains on every task', 0.2, (u) => [0.8 * u, 0.8 * u + 0.2]],
  ['gains on the middling tasks', 1 / 6, (u) => [u * u, u]],
  ['breaks a few tasks outright', -0.135, (u) => [0.9, u < 0.15 ? 0 : 0.9]],
  ['is good at other tasks', 0.16, (u) => (u < 0.6 ? [0.1, 0.9] : [0.9, 0.1])],
])('the paired interval covers the true difference when B %s', (name, truth, chancesOf) => {
  const shares = sharesOf((source, count, trials) => holds(pairedInterval(source, count, trials, chancesOf), truth));
  note(name, shares);
  expectAbout95(shares);
});

test('the number of tasks said to be needed shows the difference about four times in five', () => {
  const needed = tasksNeeded(0.2, 0.7 * 0.3 + 0.5 * 0.5);
  const [share] = sharesOf(
    (source, count, trials) => pairedInterval(source, count, trials, () => [0.5, 0.7])[0] > 0,
    [[needed, 1]],
  );
  expect(Math.abs(share - 0.8)).toBeLessThan(0.04);
});
