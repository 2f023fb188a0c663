import { cached } from '../../system/data/cached.js';
import type { Problem } from '../../system/errors.js';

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
