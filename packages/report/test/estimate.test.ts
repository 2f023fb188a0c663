import { expect, test } from 'vitest';
import { EVERY_CASE } from '../../../test/support/cases.js';
import { estimateRun } from '../src/history/index.js';
import { note, RUNS, shareOf, simulator } from './simulation.js';

const AGENT = { arm: 'x', harness: 'pi', model: 'm', fingerprint: { agent: '1' } };
const entry = (task_id, costs_usd, more = {}) => ({ ...AGENT, task_id, costs_usd, durations_ms: costs_usd, ...more });
const demand = (task_id, trials, more = {}) => ({ ...AGENT, task_id, trials, ...more });

test("a task is judged by its own trials, else by the arm's other tasks, else not at all", () => {
  const history = [entry('a', [1, 3]), entry('b', [6]), entry('a', [100], { model: 'dear' })];
  const { cost_usd, arms } = estimateRun([demand('a', 3), demand('new', 2)], history);
  expect(cost_usd.expected).toBe(3 * 2 + 2 * 4);
  expect(arms[0].tasks).toEqual({ own: 1, others: 1, unknown: 0 });

  const untried = estimateRun([demand('a', 3), demand('a', 3, { arm: 'y', model: 'other' })], history);
  expect(untried).toMatchObject({ cost_usd: null, arms: [{ cost_usd: { expected: 6 } }, { tasks: { unknown: 1 } }] });
});

const normal = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

/** The planned tasks, how many of them ran before, and how often. Each is planned three times. */
const PASTS = [
  [10, 10, 3],
  [10, 10, 1],
  [50, 50, 3],
  [50, 10, 3],
  [50, 3, 1],
];

// Each draw multiplies a task's own level, which is lognormal too.
test.each([
  ['lognormal, σ = 0.5', (random) => Math.exp(0.5 * normal(random))],
  ['lognormal, σ = 1', (random) => Math.exp(normal(random))],
  ['Pareto, α = 2', (random) => random() ** (-1 / 2)],
  ['Pareto, α = 1.5', (random) => random() ** (-1 / 1.5)],
  ['one trial in 20 costs ten times', (random) => Math.exp(0.3 * normal(random)) * (random() < 0.05 ? 10 : 1)],
])('the range holds the real cost in four runs of five when costs are %s', (name, draw) => {
  const { random } = simulator();
  const shares = PASTS.map(([count, known, earlier]) =>
    shareOf(EVERY_CASE ? RUNS : 200, () => {
      const levels = Array.from({ length: count }, () => Math.exp(normal(random)));
      const costs = (level, trials) => Array.from({ length: trials }, () => level * draw(random));
      const history = levels.slice(0, known).map((level, id) => entry(id, costs(level, earlier)));
      const { low, high } = estimateRun(
        levels.map((_, id) => demand(id, 3)),
        history,
      ).cost_usd;
      const real = levels.flatMap((level) => costs(level, 3)).reduce((sum, cost) => sum + cost);
      return low <= real && real <= high;
    }),
  );
  note(name, shares);
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.8);
  // A range that is simply vast would pass the above.
  expect(Math.min(...shares)).toBeLessThan(0.97);
});
