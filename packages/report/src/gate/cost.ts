import type { TaskFacts } from '../sides.js';
import { chanceOfRise } from '../statistics/exact.js';
import { average } from '../statistics/pass-rate.js';

export interface CostChange {
  /** The mean cost of a trial over the shared tasks, with judges and repairs. Null unless each trial's is known. */
  a_usd: number | null;
  b_usd: number | null;
  /** The increase that is allowed, as a share. Null when cost is not gated. */
  allowed: number | null;
  /** `over`: by more than noise explains. Null when cost is not gated. */
  verdict: 'over' | 'within' | 'unknown' | null;
}

/** @param level the chance of a false alarm */
export function costChange(
  tasks: readonly [TaskFacts, TaskFacts][],
  allowed: number | null,
  level: number,
): CostChange {
  const costs = tasks.flatMap(([a, b]): [number[], number[]][] =>
    a.costs_usd && b.costs_usd ? [[a.costs_usd, b.costs_usd]] : [],
  );
  if (costs.length === 0 || costs.length < tasks.length)
    return { a_usd: null, b_usd: null, allowed, verdict: allowed === null ? null : 'unknown' };
  const [a_usd, b_usd] = [average(costs.map(([a]) => average(a))), average(costs.map(([, b]) => average(b)))];
  if (allowed === null) return { a_usd, b_usd, allowed, verdict: null };

  // The history keeps six digits of a cost, so two that agree that far are the same.
  const limit = (cost: number): number => cost * (1 + allowed) * (1 + 1e-5);
  const differing = costs.filter((_, index) => !tasks[index] || !shareTrials(tasks[index]));
  const isOver = b_usd > limit(a_usd) && chanceOfRise(differing.map(([a, b]) => [a.map(limit), b])) <= level;
  return { a_usd, b_usd, allowed, verdict: isOver ? 'over' : 'within' };
}

/** One side reused the other's trials, so the task is unchanged and says nothing of a difference. */
export function shareTrials([a, b]: [TaskFacts, TaskFacts]): boolean {
  return a.origins.some((origin) => b.origins.includes(origin));
}
