import { expect, test } from 'vitest';
import { EVERY_CASE } from '../../../test/support/cases.js';
import { compare, EarlyStop, fewestTasksToStop } from '../src/index.js';
import { note, RUNS, sideOf, simulator } from './simulation.js';

const TRIALS = 3;
const holds = ([low, high], truth) => low <= truth && truth <= high;
const planOf = (count, trials = TRIALS) => ({
  tasks: Array.from({ length: count }, (_, index) => ({ id: `t${index}` })),
  arms: [{ id: 'a' }, { id: 'b' }],
  trials,
});

/** Runs a plan as the scheduler does, and compares its arms as a later `compare` does. */
function runUntilDecided({ random, passes }, plan, seed, gap) {
  const stop = new EarlyStop(plan, seed);
  const sides = { a: [], b: [] };
  for (const task_id of stop.order) {
    if (!stop.isNeeded(task_id)) break;
    const chance = random() * (1 - gap);
    for (const arm of ['a', 'b']) {
      const passed = passes(arm === 'a' ? chance : chance + gap, TRIALS);
      sides[arm].push(passed);
      for (let trial = 0; trial < TRIALS; trial++)
        stop.add({ task_id, arm, trial }, trial < passed ? 'passed' : 'failed');
    }
  }
  const [a, b] = ['a', 'b'].map((arm) => sideOf(arm, sides[arm], TRIALS));
  const saved = 1 - sides.a.length / plan.tasks.length;
  b.summary.until_decided = { stopping: saved > 0 ? 'early' : 'at_end' };
  return { saved, comparison: compare(a, b) };
}

test.each(EVERY_CASE ? [50, 200] : [200])('stopping early on %i tasks keeps its error rates, and saves', (count) => {
  const [source, plan, runs] = [simulator(), planOf(count), EVERY_CASE ? RUNS : 300];
  const [none, twenty] = (EVERY_CASE ? [0, 0.2, 0.1, 0.3] : [0, 0.2]).map((gap) => {
    const figures = { declared: 0, saved: 0, covered: 0, armCovered: 0 };
    for (let seed = 0; seed < runs; seed++) {
      const { saved, comparison } = runUntilDecided(source, plan, seed, gap);
      const { verdict, interval, a } = comparison;
      if (saved > 0) expect(verdict).not.toBe('undecided');
      figures.declared += Number(verdict !== 'undecided') / runs;
      figures.saved += saved / runs;
      figures.covered += Number(holds(interval, gap)) / runs;
      figures.armCovered += Number(holds(a.interval, (1 - gap) / 2)) / runs;
    }
    note(`${count} tasks, ${100 * gap} points`, Object.values(figures));
    expect(figures.covered).toBeGreaterThan(0.94);
    // The share of 300 runs is good to about 3 points.
    expect(figures.armCovered).toBeGreaterThan(EVERY_CASE ? 0.93 : 0.9);
    return figures;
  });
  expect(none.declared).toBeLessThanOrEqual(0.05);
  if (count === 200) expect(twenty.saved).toBeGreaterThan(0.5);
});

/** Finishes the tasks at these places of the order, with B passing and A as given. */
function finish(stop, places, standingOfA = 'failed') {
  for (const task_id of places.map((place) => stop.order[place])) {
    stop.add({ task_id, arm: 'a', trial: 1 }, standingOfA);
    stop.add({ task_id, arm: 'b', trial: 1 }, 'passed');
  }
}

const placesFrom = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);

test('the order comes from the seed alone, and quick tasks cannot decide ahead of a slow one', () => {
  const plan = planOf(30, 1);
  const stop = new EarlyStop(plan, 1);
  expect(new EarlyStop({ ...plan, tasks: plan.tasks.toReversed() }, 1).order).toEqual(stop.order);
  expect(new EarlyStop(plan, 2).order).not.toEqual(stop.order);
  finish(stop, placesFrom(1, 30));
  expect(stop.decidedAfter).toBeUndefined();
  finish(stop, [0]);
  expect([stop.decidedAfter, fewestTasksToStop()]).toEqual([10, 10]);
});

test('errors decide nothing, until those trials are run again', () => {
  const stop = new EarlyStop(planOf(30, 1), 1);
  finish(stop, placesFrom(0, 30), 'error');
  expect(stop.decidedAfter).toBeUndefined();
  finish(stop, placesFrom(0, 10));
  expect(stop.decidedAfter).toBe(10);
});
