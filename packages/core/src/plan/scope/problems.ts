import type { Problem } from '../../system/errors.js';

/** One problem for all that differ only in what they affect. */
export function mergeProblems(problems: readonly Problem[]): Problem[] {
  const groups = new Map<string, { problem: Problem; affects: Set<string> }>();
  for (const problem of problems) {
    const { kind, file, line, key, layer, message, fix, affects = [] } = problem;
    const identity = JSON.stringify([kind, file, line, key, layer, message, fix]);
    const group = groups.get(identity) ?? { problem, affects: new Set() };
    for (const pair of affects) group.affects.add(pair);
    groups.set(identity, group);
  }
  return [...groups.values()].map(({ problem, affects }) =>
    affects.size > 0 ? { ...problem, affects: [...affects] } : problem,
  );
}
