import { sum } from './pass-rate.js';
import { normalQuantile, studentReach, Z } from './quantiles.js';

const POWER = 0.8;

interface PairedDifference {
  /** The mean of the tasks' differences. */
  mean: number;
  /** Over tasks; null with fewer than two. */
  standard_error: number | null;
  /** 95%, within [-1, 1]. */
  interval: [number, number];
  /** Of one task's difference, with the imagined task; never 0. */
  variance: number;
}

/**
 * Takes a difference of rates for each of one or more tasks. The interval is Student's, after adding half an imagined
 * task that only B solves and half of one that only A does, so that equal differences still leave doubt.
 */
export function pairedDifference(differences: readonly number[]): PairedDifference {
  const n = differences.length;
  const total = sum(differences);
  const mean = total / n;
  const squares = sum(differences.map((difference) => (difference - mean) ** 2));
  const centre = total / (n + 1);
  const variance = (sum(differences.map((difference) => difference ** 2)) + 1) / (n + 1) - centre ** 2;
  const reach = studentReach(n) * Math.sqrt(variance / n);
  return {
    // Thirds that cancel leave a rounding error, which would give a sign to no difference.
    mean: Math.abs(mean) < 1e-12 ? 0 : mean,
    standard_error: n > 1 ? Math.sqrt(squares / (n - 1) / n) : null,
    interval: [Math.max(centre - reach, -1), Math.min(centre + reach, 1)],
    variance,
  };
}

/** How many tasks show a true difference of this size four times in five, at the 5% level. */
export function tasksNeeded(difference: number, variance: number): number {
  return Math.ceil(((Z + normalQuantile(POWER)) ** 2 * variance) / difference ** 2);
}
