import type { Bounds } from './missing.js';
import { sum } from './pass-rate.js';
import { CONFIDENCE, normalCriticalValue, normalQuantile, tCriticalValue } from './quantiles.js';

export const POWER = 0.8;

interface PairedDifference {
  /** The mean of the tasks' differences. */
  mean: number;
  /** Over tasks; null with fewer than two. */
  standard_error: number | null;
  /** Within [-1, 1]. */
  interval: [number, number];
  /** Of one task's difference, including the pseudo-task; never 0. */
  variance: number;
}

/**
 * Takes a difference of rates for each of one or more tasks. The interval is Student's t, after adding a pseudo-task
 * that is half solved only by B and half only by A, so that equal differences do not give a zero-width interval.
 */
export function pairedDifference(differences: readonly number[], confidence = CONFIDENCE): PairedDifference {
  const n = differences.length;
  const mean = sum(differences) / n;
  const squares = sum(differences.map((difference) => (difference - mean) ** 2));
  const { centre, variance, margin } = estimate(differences, confidence);
  return {
    // Differences that cancel, such as thirds, leave a rounding error, which would make a tie look like a lead.
    mean: Math.abs(mean) < 1e-12 ? 0 : mean,
    standard_error: n > 1 ? Math.sqrt(squares / (n - 1) / n) : null,
    interval: [Math.max(centre - margin, -1), Math.min(centre + margin, 1)],
    variance,
  };
}

function estimate(differences: readonly number[], confidence: number) {
  const n = differences.length;
  const centre = sum(differences) / (n + 1);
  const variance = (sum(differences.map((difference) => difference ** 2)) + 1) / (n + 1) - centre ** 2;
  return { centre, variance, margin: tCriticalValue(n, confidence) * Math.sqrt(variance / n) };
}

/** An interval that holds the paired interval, wherever each task's difference lies within its bounds. */
export function widestInterval(differences: readonly Bounds[], confidence = CONFIDENCE): Bounds {
  const mirrored = differences.map(([low, high]): Bounds => [-high, -low]);
  return [
    Math.max(lowestEnds(differences, confidence).lower, -1),
    Math.min(-lowestEnds(mirrored, confidence).lower, 1),
  ];
}

/** Whether differences within these bounds could put the whole paired interval below 0. */
export function couldBeNegative(differences: readonly Bounds[], confidence = CONFIDENCE): boolean {
  return lowestEnds(differences, confidence).upper < 0;
}

/**
 * A floor under each end of the paired interval, for differences within these bounds. The ends are nearly always
 * lowest with every difference at its low bound. But a higher difference also changes the variance, which now and then
 * moves an end down by more than the mean moves it up, so each task's largest such drop is taken off too.
 */
function lowestEnds(differences: readonly Bounds[], confidence: number): { lower: number; upper: number } {
  const lows = differences.map(([low]) => low);
  const { centre, variance, margin } = estimate(lows, confidence);
  /** `rate` is how far an end moves for each unit by which one task's difference rises. */
  const drops = (rate: (low: number, high: number) => number): number =>
    sum(differences.map(([low, high]) => Math.min(rate(low, high) * (high - low), 0))) / (differences.length + 1);
  // For each unit that a difference rises past `at`, the margin grows by this much.
  const widening = (at: number): number => (margin * (at - centre)) / variance;
  return {
    lower: centre - margin + drops((low, high) => 1 - widening((low + high) / 2)),
    upper: centre + margin + drops((low) => 1 + widening(low)),
  };
}

/** How many tasks are needed to detect a true difference of this size with 80% power. */
export function tasksNeeded(difference: number, variance: number, confidence = CONFIDENCE): number {
  return Math.ceil(((normalCriticalValue(confidence) + normalQuantile(POWER)) ** 2 * variance) / difference ** 2);
}
