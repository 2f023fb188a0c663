import { cached } from '../../system/data/cached.js';
import type { Problem } from '../../system/errors.js';
import type { Origin } from '../load/layer.js';

const allButAffects = ({ kind, file, line, key, layer, message, fix }: Problem): string =>
  JSON.stringify([kind, file, line, key, layer, message, fix]);

/** Merges the problems that have the same key into the first of them, which then lists all that they affect. */
export function mergeProblems(problems: readonly Problem[], keyOf = allButAffects): Problem[] {
  const groups = new Map<string, { problem: Problem; affects: Set<string> }>();
  for (const problem of problems) {
    const { affects } = cached(groups, keyOf(problem), () => ({ problem, affects: new Set<string>() }));
    for (const pair of problem.affects ?? []) affects.add(pair);
  }
  return [...groups.values()].map(({ problem, affects }) =>
    affects.size > 0 ? { ...problem, affects: [...affects] } : problem,
  );
}

/** A problem that stops one task under one arm, placed where the task's `key` was set. */
export function problemAt(
  task: { id: string; arm: string; origins: Record<string, Origin> },
  key: string,
  detail: Pick<Problem, 'message' | 'fix'>,
): Problem {
  const { origins } = task;
  const origin = origins[key] ?? Object.entries(origins).find(([below]) => below.startsWith(`${key}.`))?.[1];
  return { kind: 'invalid', ...origin, key, ...detail, affects: [`${task.id}/${task.arm}`] };
}
