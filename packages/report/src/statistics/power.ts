// The smallest gap that a plan would show four times in five, if its tasks pass about half of the time.
import { POWER } from './paired.js';
import { normalCriticalValue, normalQuantile, tCriticalValue } from './quantiles.js';

const GAPS = Array.from({ length: 1000 }, (_, index) => (index + 1) / 1000);

/** As a share, for each of a comparison's two questions. Null when no gap would show. */
export interface SmallestDifference {
  these_tasks: number | null;
  further_tasks: number | null;
}

export function smallestDifference(tasks: number, trials: number, confidence: number): SmallestDifference {
  const [z, t, luck] = [normalCriticalValue(confidence), tCriticalValue(tasks, confidence), normalQuantile(POWER)];
  /** Of one trial, when the two rates lie this far apart around a half. */
  const varianceAt = (gap: number): number => (1 - gap ** 2) / 4;

  const showsOnThese = (gap: number): boolean => {
    const ifDealt = (tasks * trials * (trials - 2 * varianceAt(gap))) / (4 * (2 * trials - 1));
    const real = (tasks * trials * varianceAt(gap)) / 2;
    // Passes are whole numbers, which costs the exact test about a third of one.
    return (tasks * trials * gap) / 2 - 1 / 3 >= z * Math.sqrt(ifDealt) + luck * Math.sqrt(real);
  };
  const showsOnFurther = (gap: number): boolean => {
    const real = (2 * varianceAt(gap)) / trials;
    const centre = (tasks * gap) / (tasks + 1);
    const variance = (tasks * (real + gap ** 2) + 1) / (tasks + 1) - centre ** 2;
    return centre >= (t * Math.sqrt(variance) + luck * Math.sqrt(real)) / Math.sqrt(tasks);
  };
  return { these_tasks: GAPS.find(showsOnThese) ?? null, further_tasks: GAPS.find(showsOnFurther) ?? null };
}
