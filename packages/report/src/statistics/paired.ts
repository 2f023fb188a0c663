import { normalQuantile, Z } from './normal.js';
import { sum } from './pass-rate.js';

const POWER = 0.8;

/** One imagined task that only B solves and one that only A does. Equal differences then still leave doubt. */
const CAUTION_DIFFERENCES = [1, -1];

export interface PairedDifference {
  /** The mean of the tasks' differences. */
  mean: number;
  /** Over tasks; null with fewer than two. */
  standard_error: number | null;
  /** 95%, within [-1, 1]. */
  interval: [number, number];
  /** Of one task's difference, with the imagined tasks; never 0. */
  variance: number;
}

/** Takes a difference of rates for each of one or more tasks. With one trial each, this is Bonett and Price's interval. */
export function pairedDifference(differences: readonly number[]): PairedDifference {
  const n = differences.length;
  const observed = momentsOf(differences);
  const cautious = momentsOf([...differences, ...CAUTION_DIFFERENCES]);
  const reach = Z * Math.sqrt(cautious.variance / (n + CAUTION_DIFFERENCES.length));
  return {
    // Thirds that cancel leave a rounding error, which would give a sign to no difference.
    mean: Math.abs(observed.mean) < 1e-12 ? 0 : observed.mean,
    standard_error: n > 1 ? Math.sqrt(observed.variance / (n - 1)) : null,
    interval: [Math.max(cautious.mean - reach, -1), Math.min(cautious.mean + reach, 1)],
    variance: cautious.variance,
  };
}

/** How many tasks show a true difference of this size four times in five, at the 5% level. */
export function tasksNeeded(difference: number, variance: number): number {
  return Math.ceil(((Z + normalQuantile(POWER)) ** 2 * variance) / difference ** 2);
}

function momentsOf(values: readonly number[]): { mean: number; variance: number } {
  const mean = sum(values) / values.length;
  return { mean, variance: sum(values.map((value) => (value - mean) ** 2)) / values.length };
}
