import { sum, type Tally } from './pass-rate.js';

/** One task's trials under one arm. */
export interface Trials extends Tally {
  /** Planned trials with no verdict: in error, cancelled, not run or damaged. One that an audit ruled invalid is not. */
  missing: number;
}

/** The least and the most that a figure could be, as `[low, high]`. */
export type Bounds = [number, number];

/** A task's rate if all its missing trials had failed, and if all had passed. Null when every trial is invalid. */
function rateBounds({ passed, graded, missing }: Trials): Bounds | null {
  const trials = graded + missing;
  return trials === 0 ? null : [passed / trials, (passed + missing) / trials];
}

/** The same, as a summary has them. */
export interface TaskTrials extends Omit<Trials, 'passed'> {
  counts: { passed: number };
}

/** The bounds of B's rate less A's, over all outcomes of the missing trials. None when one side is all invalid. */
export function possibleDifference(pair: [TaskTrials, TaskTrials]): Bounds[] {
  const [a, b] = pair.map(({ counts, graded, missing }) => rateBounds({ passed: counts.passed, graded, missing }));
  return a && b ? [[b[0] - a[1], b[1] - a[0]]] : [];
}

/** Whether a task's verdict is the same however its missing trials would have gone. */
export function isSettled(trials: Trials, minPassRate: number): boolean {
  const bounds = rateBounds(trials);
  return bounds !== null && (bounds[0] >= minPassRate || bounds[1] < minPassRate);
}

/** How much of an arm was measured. */
export interface GradedShare {
  total_trials: number;
  graded_trials: number;
  /** False when under half of the trials were graded. The arm is then shown, and set against no other. */
  ranked: boolean;
}

export function gradedShare(tasks: readonly { graded: number }[], total: number): GradedShare {
  const graded = sum(tasks.map((task) => task.graded));
  return { total_trials: total, graded_trials: graded, ranked: graded > 0 && 2 * graded >= total };
}
