import { Z } from './quantiles.js';

/** One task's graded trials. */
export interface Tally {
  passed: number;
  graded: number;
}

export interface PassRate {
  /** The mean of the tasks' rates. */
  pass_rate: number | null;
  /** Over tasks; null with fewer than two. */
  standard_error: number | null;
  /** 95%, as `[low, high]`. */
  interval: [number, number] | null;
}

/** Pseudo-tasks that always pass or always fail. They keep a few tasks that happen to agree from looking precise. */
const PSEUDO_TASKS = 4;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const average = (values: readonly number[]): number => sum(values) / values.length;

/** The task is the unit, since trials of one task are not independent. Tasks with no graded trial are left out. */
export function passRate(tallies: readonly Tally[]): PassRate {
  const tasks = tallies.filter(({ graded }) => graded > 0);
  const n = tasks.length;
  if (n === 0) return { pass_rate: null, standard_error: null, interval: null };
  const rates = tasks.map(({ passed, graded }) => passed / graded);
  const mean = sum(rates) / n;
  const squares = sum(rates.map((rate) => (rate - mean) ** 2));
  return {
    pass_rate: mean,
    standard_error: n > 1 ? Math.sqrt(squares / (n - 1) / n) : null,
    interval: wilson(mean, effectiveSize(tasks, mean, squares)),
  };
}

/**
 * The effective sample size: the number of independent trials that would be as informative. It is the number of tasks
 * when each always passes or always fails, and nears the number of trials as the tasks' rates get closer.
 */
function effectiveSize(tasks: readonly Tally[], mean: number, squares: number): number {
  const n = tasks.length;
  if (mean === 0 || mean === 1) return n;
  const shareOfLargestSpread = (squares / (mean * (1 - mean)) + PSEUDO_TASKS) / (n + PSEUDO_TASKS);
  const ifIndependent = n ** 2 / sum(tasks.map(({ graded }) => 1 / graded));
  return Math.min(n / shareOfLargestSpread, ifIndependent);
}

function wilson(rate: number, size: number): [number, number] {
  const weight = Z ** 2 / size;
  const centre = (rate + weight / 2) / (1 + weight);
  const margin = Math.sqrt(weight * rate * (1 - rate) + weight ** 2 / 4) / (1 + weight);
  // Rounding would leave the ends a hair off 0 and 1.
  return [rate === 0 ? 0 : centre - margin, rate === 1 ? 1 : centre + margin];
}
