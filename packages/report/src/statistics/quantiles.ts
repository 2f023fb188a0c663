import jStat from 'jstat';

export const normalQuantile = (probability: number): number => jStat.normal.inv(probability, 0, 1);

/** How many standard errors a 95% interval reaches to each side. */
export const Z = normalQuantile(0.975);

/** The same, when the standard error is itself estimated from few values. */
export const studentReach = (degreesOfFreedom: number): number => jStat.studentt.inv(0.975, degreesOfFreedom);
