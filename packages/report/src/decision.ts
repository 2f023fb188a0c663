import { bettingInterval, confidenceIfFinished, confidenceIfStopped } from './statistics/betting.js';
import type { Bounds } from './statistics/missing.js';
import { couldBeNegative, pairedDifference, tasksNeeded, widestInterval } from './statistics/paired.js';

/** The tasks needed are estimated for the observed difference, or for `USUAL_TARGET` when it is smaller than this. */
const SMALLEST_TARGET = 0.01;
export const USUAL_TARGET = 0.05;

/** The formula for the tasks needed assumes a known variance. Estimating it costs about this many more. */
const STUDENT_ALLOWANCE = 2;

/** B's rate less A's, task by task. */
interface Differences {
  /** Over the graded trials, for each task that has some on both sides. */
  observed: readonly number[];
  /** Over all trials, however the missing ones would have gone, for each task that both sides planned. */
  possible: readonly Bounds[];
}

/** How a run under `--until-decided` ended: `early`, or at the end of its tasks. Null for any other run. */
export type Stopping = 'early' | 'at_end' | null;

/** Whether B is better than A, with the figures behind that. A figure that is undefined is null. */
export interface Decision {
  /** B's pass rate less A's, over the shared tasks. */
  difference: number | null;
  standard_error: number | null;
  stopping: Stopping;
  /** Of both intervals: 0.95, or more when it is corrected for a number of comparisons or for `stopping`. */
  confidence: number;
  /** Over the graded trials, as `[low, high]`. */
  interval: Bounds | null;
  /** Holds `interval`, and the interval that any outcomes of the missing trials would have given. */
  interval_with_missing: Bounds | null;
  /** Of B, by `interval_with_missing`. `incomparable` when no task is graded on both sides. */
  verdict: 'better' | 'worse' | 'undecided' | 'incomparable';
  /** The verdict is not `worse`, but the trials that were not graded may be hiding just that. */
  could_be_worse: boolean;
  /** When more tasks could decide it: about how many in all would show a true difference of this size. */
  needed: { tasks: number; difference: number } | null;
}

/** @param ranked whether both arms have enough graded trials to be set against each other */
export function decide(
  { observed, possible }: Differences,
  ranked: boolean,
  overall: number,
  stopping: Stopping,
): Decision {
  const isEarly = stopping === 'early';
  const confidence = stopping ? (isEarly ? confidenceIfStopped : confidenceIfFinished)(overall) : overall;
  if (observed.length === 0) {
    const figures = { difference: null, standard_error: null, interval: null, interval_with_missing: null };
    return { ...figures, stopping, confidence, verdict: 'incomparable', could_be_worse: true, needed: null };
  }
  const { mean, standard_error, interval: usual, variance } = pairedDifference(observed, confidence);
  const byBetting = (differences: readonly number[]): Bounds =>
    bettingInterval(
      differences.map((one) => [one, one]),
      confidence,
    );
  const interval = isEarly ? byBetting(observed) : usual;
  const [lowest, highest] = (isEarly ? bettingInterval : widestInterval)(possible, confidence);
  const widest: Bounds = [Math.min(lowest, interval[0]), Math.max(highest, interval[1])];
  const figures = { difference: mean, standard_error, stopping, confidence, interval, interval_with_missing: widest };
  if (ranked && !holdsZero(widest)) {
    return { ...figures, verdict: widest[0] > 0 ? 'better' : 'worse', could_be_worse: false, needed: null };
  }
  const target = Math.abs(mean) < SMALLEST_TARGET ? USUAL_TARGET : Math.abs(mean);
  const tasks = Math.max(tasksNeeded(target, variance, confidence) + STUDENT_ALLOWANCE, observed.length + 1);
  const moreTasksWouldHelp = ranked && holdsZero(interval) && !rulesOut(interval, target);
  const couldDrop = isEarly ? byBetting(possible.map(([low]) => low))[1] < 0 : couldBeNegative(possible, confidence);
  return {
    ...figures,
    verdict: 'undecided',
    could_be_worse: !ranked || interval[1] < 0 || couldDrop,
    needed: moreTasksWouldHelp ? { tasks, difference: target } : null,
  };
}

export const holdsZero = ([low, high]: Bounds): boolean => low <= 0 && high >= 0;

/** Whether a difference of this size lies outside the interval, in either direction. */
export const rulesOut = ([low, high]: Bounds, size: number): boolean => low > -size && high < size;
