import jStat from 'jstat';

export const normalQuantile = (probability: number): number => jStat.normal.inv(probability, 0, 1);

/** How many standard errors a 95% interval reaches to each side. */
export const Z = normalQuantile(0.975);
