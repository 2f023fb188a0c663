import { sideOfHistory } from '../src/history/index.js';

/** Seeded stand-ins for an agent's trials. */
export function simulator(seed = 20261225) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const passes = (chance, trials) => {
    let passed = 0;
    for (let trial = 0; trial < trials; trial++) if (random() < chance) passed++;
    return passed;
  };
  return { random, passes };
}

export const RUNS = 2000;

/** Tasks, and trials of each. */
export const SIZES = [
  [10, 1],
  [10, 3],
  [10, 10],
  [50, 3],
  [200, 1],
];

/** Prints what was measured, for the tables in docs/statistics.md. */
export function note(name, shares) {
  if (process.env.SHOW_COVERAGE)
    console.log(`| ${name} | ${shares.map((share) => (100 * share).toFixed(1)).join(' | ')} |`);
}

/** One side of a comparison, from each task's passes, or from `{ passed, graded, costs_usd }`. */
export function sideOf(run_id, tasks, trials) {
  const entries = tasks.map((task, index) => ({
    run_id,
    arm: 'x',
    task_id: `t${index}`,
    mock: false,
    trials,
    graded: trials,
    ...(typeof task === 'number' ? { passed: task } : task),
  }));
  const side = sideOfHistory(entries, 'x', run_id);
  side.summary.run_id = run_id;
  return side;
}

/** The share of runs in which something held. */
export function shareOf(runs, holds) {
  let held = 0;
  for (let run = 0; run < runs; run++) if (holds()) held++;
  return held / runs;
}
