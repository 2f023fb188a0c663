import jStat from 'jstat';

export const normalQuantile = (probability: number): number => jStat.normal.inv(probability, 0, 1);

/** The confidence of every interval, unless it is corrected for a number of comparisons. */
export const CONFIDENCE = 0.95;

/** How many standard errors an interval extends to each side. */
export const normalCriticalValue = (confidence: number): number => normalQuantile((1 + confidence) / 2);

export const Z = normalCriticalValue(CONFIDENCE);

/** The same, when the standard error is itself estimated from few values. */
export const tCriticalValue = (degreesOfFreedom: number, confidence: number): number =>
  jStat.studentt.inv((1 + confidence) / 2, degreesOfFreedom);

/** Bonferroni's correction: at this confidence, that many intervals all hold together 95 times in 100. */
export const confidenceAmong = (comparisons: number): number => 1 - (1 - CONFIDENCE) / Math.max(comparisons, 1);
