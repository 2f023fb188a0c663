import type { Rate } from './data.js';

const UNMEASURED: Rate = { pass_rate: null, interval: null, total_trials: 0, graded_trials: 0, ranked: false };

/** The part of an arm's figures that the page shows as a rate. */
export function rateOf({ pass_rate, interval, total_trials, graded_trials, ranked }: Rate = UNMEASURED): Rate {
  return { pass_rate, interval, total_trials, graded_trials, ranked };
}

/** The highest pass rate first. Those that are not ranked come last, and keep their order. */
export function byRank(a: Rate, b: Rate): number {
  const place = ({ ranked, pass_rate }: Rate): number => (ranked ? (pass_rate ?? 0) : -1);
  return place(b) - place(a);
}
