// The total cost or time of trials to come, from earlier ones. Both are taken to be roughly lognormal.
import { average, sum } from './pass-rate.js';
import { normalCriticalValue } from './quantiles.js';

export interface Range {
  expected: number;
  low: number;
  high: number;
}

/** The tasks of one agent. */
export interface Workload {
  /** `earlier` is empty for a task that the agent has not run. */
  planned: { trials: number; earlier: readonly number[] }[];
  /** What each task that the agent has run took, planned or not. None is empty. */
  known: (readonly number[])[];
}

/** Above what is promised, since real tails are heavier than the model's. */
const NOMINAL_COVERAGE = 0.95;
/** Variances of the logarithm that stand in while there are few values, and how many values they count for. */
const USUAL = { withinTask: 0.5, betweenTasks: 1, weight: 2 };
/** Added to each variance of the logarithm, for the rare, very dear trial that a short history has not seen. */
const UNSEEN_TAIL = 0.15;
/** By this share a whole run may differ from earlier ones, as prices, caches and the provider's load change. */
const DRIFT = 0.1;

/** Null when some agent has no earlier trial at all. */
export function forecast(workloads: readonly Workload[]): Range | null {
  if (workloads.some(({ known }) => known.length === 0)) return null;
  const parts = workloads.map(momentsOf);
  const expected = sum(parts.map((part) => part.expected));
  if (expected === 0) return { expected, low: 0, high: 0 };
  // A task that proves dear under one agent will be dear under the others, so those errors add up in full.
  const variance = sum(parts.map(({ ofKnown }) => ofKnown)) + sum(parts.map(({ ofNew }) => Math.sqrt(ofNew))) ** 2;
  const spread = Math.sqrt(Math.log1p(variance / expected ** 2 + DRIFT ** 2));
  const factor = Math.exp(normalCriticalValue(NOMINAL_COVERAGE) * spread);
  return { expected, low: expected / factor, high: expected * factor };
}

/** Each variance has two parts: the trials to come vary, and so did those that they are judged by. */
function momentsOf({ planned, known }: Workload): { expected: number; ofKnown: number; ofNew: number } {
  const seen = planned.filter(({ earlier }) => earlier.length > 0);
  const within = relativeVariance(known, USUAL.withinTask);
  const ofKnown = seen.map(
    ({ trials, earlier }) => average(earlier) ** 2 * within * trials * (1 + trials / earlier.length),
  );

  const unseen = planned.flatMap(({ trials, earlier }) => (earlier.length > 0 ? [] : trials));
  const means = known.map(average);
  const between = average(means) ** 2 * relativeVariance([means], USUAL.betweenTasks);
  return {
    expected: sum(seen.map(({ trials, earlier }) => trials * average(earlier))) + sum(unseen) * average(means),
    ofKnown: sum(ofKnown),
    ofNew: between * (sum(unseen.map((trials) => trials ** 2)) + sum(unseen) ** 2 / known.length),
  };
}

/** The variance of a value within its group, as a multiple of the group's squared mean. */
function relativeVariance(groups: readonly (readonly number[])[], usual: number): number {
  let [squares, freedom] = [usual * USUAL.weight, USUAL.weight];
  for (const group of groups) {
    const logs = group.filter((value) => value > 0).map(Math.log);
    const centre = average(logs);
    squares += sum(logs.map((log) => (log - centre) ** 2));
    freedom += Math.max(logs.length - 1, 0);
  }
  return Math.expm1(squares / freedom + UNSEEN_TAIL);
}
