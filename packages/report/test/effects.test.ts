import { expect, test } from 'vitest';
import { effectsOf } from '../src/effects.js';
import { pairedDifference } from '../src/statistics/paired.js';
import { note, RUNS, SIZES, simulator } from './simulation.js';

const FACTORS = [
  { key: 'agent', levels: ['a', 'b', 'c'] },
  { key: 'effort', levels: ['l', 'h'] },
];

/** From each arm's passes of each task. An arm's id is its two levels, and a task with null has no graded trial. */
function effects(passes, trials = 1) {
  const cells = Object.fromEntries(Object.keys(passes).map((id) => [id, [...id]]));
  const arms = Object.entries(passes).map(([id, counts]) => ({
    id,
    total_trials: counts.length * trials,
    tasks: counts.map((passed) =>
      passed === null
        ? { counts: { passed: 0 }, graded: 0, missing: trials }
        : { counts: { passed }, graded: trials, missing: 0 },
    ),
  }));
  return effectsOf({ factors: FACTORS, cells }, arms);
}

const [ALL, NONE] = [Array(12).fill(1), Array(12).fill(0)];

test('an arm that was excluded does not lend its factor the effect of another', () => {
  const [agent, effort] = effects({ ah: ALL, bl: NONE, bh: ALL });
  expect(agent).toMatchObject({ a: 'a', b: 'b', pairs: [['ah', 'bh']], difference: 0, verdict: 'undecided' });
  expect(effort).toMatchObject({ a: 'l', b: 'h', a_rate: 0, b_rate: 1, verdict: 'better', confidence: 0.975 });
  expect(effects({ al: NONE, bh: ALL }).map(({ verdict }) => verdict)).toEqual(['incomparable', 'incomparable']);
});

test('a task counts once, however many pairs of arms ran it', () => {
  const some = [1, 1, 1, 0, 0, 0];
  const none = some.map(() => 0);
  const effort = effects({ al: none, ah: some, bl: none, bh: some }).at(-1);
  expect(effort.interval).toEqual(pairedDifference(some, 0.975).interval);
});

test('missing trials that could undo an effect leave it undecided', () => {
  const effort = effects({ al: NONE, ah: ALL, bl: ALL, bh: ALL.map(() => null) }).at(-1);
  expect(effort).toMatchObject({ difference: 1, verdict: 'undecided' });
});

// Each gives an arm's chance on a task from a uniform draw, and its mean over tasks.
test.each([
  ['no factor matters', (_arm, u) => u, () => 0.5],
  [
    'the factors add up',
    (arm, u) => 0.6 * u + 0.1 * 'abc'.indexOf(arm[0]) + (arm[1] === 'h' ? 0.2 : 0),
    (arm) => 0.3 + 0.1 * 'abc'.indexOf(arm[0]) + (arm[1] === 'h' ? 0.2 : 0),
  ],
  [
    'effort helps some tasks and hurts others',
    (arm, u) => (u < 0.6 === (arm[1] === 'h') ? 0.9 : 0.1),
    (arm) => (arm[1] === 'h' ? 0.58 : 0.42),
  ],
])('all intervals hold together when %s', (name, chanceOf, rateOf) => {
  const { random, passes } = simulator();
  const [runs, sizes] = process.env.SHOW_COVERAGE ? [RUNS, SIZES] : [300, [[100, 1]]];
  const shares = sizes.map(([count, trials]) => {
    let held = 0;
    for (let run = 0; run < runs; run++) {
      const tasks = Array.from({ length: count }, random);
      const arms = ['ah', 'bl', 'bh', 'cl', 'ch'].map((arm) => [
        arm,
        tasks.map((u) => passes(chanceOf(arm, u), trials)),
      ]);
      const holds = effects(Object.fromEntries(arms), trials).every(({ pairs, interval: [low, high] }) => {
        const truth = pairs.reduce((sum, [a, b]) => sum + rateOf(b) - rateOf(a), 0) / pairs.length;
        return low <= truth && truth <= high;
      });
      if (holds) held++;
    }
    return held / runs;
  });
  note(name, shares);
  expect(Math.min(...shares)).toBeGreaterThan(0.92);
  expect(shares.at(-1)).toBeLessThan(0.995);
});
