import { type AttemptRow, type RunRows, type Usage, usagesOf } from '@bench/core/records';
import { sum } from './statistics/pass-rate.js';

/** A sum over trials, some of which may not have reported their share. */
export interface Spend {
  /** Null unless every trial reported in full. */
  total: number | null;
  /** The sum of what was reported; null when nothing was. */
  at_least: number | null;
}

export function spendOf(usages: readonly Usage[], figure: 'tokens' | 'cost_usd'): Spend {
  const reported = usages.flatMap((usage) => usage[figure] ?? []);
  if (reported.length === 0) return { total: null, at_least: null };
  const complete = reported.length === usages.length && usages.every((usage) => usage.usage_complete);
  return { total: complete ? sum(reported) : null, at_least: sum(reported) };
}

/** With its judges, user and repairs. Null unless all of that is known. */
export function wholeCostOf(row: AttemptRow): number | null {
  return spendOf(usagesOf(row), 'cost_usd').total;
}

/** What a run has paid for itself: all but the trials that it reused. */
export function paidBy({ rows, attempts, surplus }: Pick<RunRows, 'rows' | 'attempts' | 'surplus'>): Usage[] {
  return [...rows.filter(({ reused }) => !reused), ...attempts, ...surplus].flatMap(usagesOf);
}

/** `paidBy` as one figure. A run that reused every trial has spent nothing. */
export function spentOn(usages: readonly Usage[], hasTrials: boolean): Spend {
  return usages.length === 0 && hasTrials ? { total: 0, at_least: 0 } : spendOf(usages, 'cost_usd');
}
