// Did these very tasks get worse? The tasks are fixed, and only the trials are left to chance.
import type { Comparison, Pair } from '../comparison.js';
import { chanceOfDrop } from '../statistics/exact.js';
import type { TaskTrials } from '../statistics/missing.js';
import type { Tally } from '../statistics/pass-rate.js';

export interface TheseTasks {
  /** Of B. It holds however the missing trials would have gone. */
  verdict: 'better' | 'worse' | 'undecided';
  /** The chance of a drop this large with nothing changed, over the graded trials. Null after an early stop. */
  p_value: number | null;
  /** The verdict is not `worse`, but the trials that were not graded may be hiding just that. */
  could_be_worse: boolean;
  /** The tasks that B passed less often, the largest drop first. */
  dropped: string[];
}

type Tallies = [Tally, Tally];

const graded = ({ counts, graded }: TaskTrials): Tally => ({ passed: counts.passed, graded });
const withMissing = (task: TaskTrials, passing: boolean): Tally => ({
  passed: task.counts.passed + (passing ? task.missing : 0),
  graded: task.graded + task.missing,
});
const swapped = (pairs: Tallies[]): Tallies[] => pairs.map(([a, b]) => [b, a]);

/** @param pairs the tasks whose trials are not the very same on both sides */
export function theseTasks(comparison: Comparison, pairs: readonly Pair[]): TheseTasks {
  const { a, b, tasks, stopping, verdict, confidence, missing_trials } = comparison;
  const dropped = tasks
    .filter(({ difference }) => difference < 0)
    .sort((one, other) => one.difference - other.difference)
    .map(({ id }) => id);
  // The exact test does not hold for a run that chose when to stop, and the bets behind that verdict do.
  if (stopping === 'early' || verdict === 'incomparable') {
    const { could_be_worse } = comparison;
    return { verdict: verdict === 'incomparable' ? 'undecided' : verdict, p_value: null, could_be_worse, dropped };
  }

  const level = (1 - confidence) / 2;
  const observed = pairs.map((pair): Tallies => [graded(pair[0]), graded(pair[1])]);
  const kindest = pairs.map((pair): Tallies => [withMissing(pair[0], false), withMissing(pair[1], true)]);
  const harshest = pairs.map((pair): Tallies => [withMissing(pair[0], true), withMissing(pair[1], false)]);
  const isRanked = a.ranked && b.ranked;
  const showsDrop = (tallies: Tallies[], further: Comparison['verdict']): boolean => {
    // Without the finer order of ties, a kinder outcome of a missing trial can never lower the chance.
    if (chanceOfDrop(tallies, missing_trials === 0 ? level : undefined) <= level) return true;
    // Five tasks that each go from 1/1 to 0/1 are as bad as five can be, and still have a chance of 1 in 32.
    return verdict === further && tallies.every(([was, is]) => was.passed === was.graded || is.passed === 0);
  };
  const isWorse = isRanked && showsDrop(kindest, 'worse');
  const mayBeWorse =
    !isRanked || (missing_trials > 0 && (comparison.could_be_worse || chanceOfDrop(harshest, level) <= level));
  return {
    verdict: isWorse ? 'worse' : isRanked && showsDrop(swapped(harshest), 'better') ? 'better' : 'undecided',
    p_value: chanceOfDrop(observed, level),
    could_be_worse: !isWorse && mayBeWorse,
    dropped,
  };
}
