import type { Plan } from '@bench/core/plan';
import type { RunRecord } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import type { Request } from './invocation.js';

/** A task's arms and trials stay together, so that its verdict and its paired comparisons need no other shard. */
export function withinShard(plan: Plan, { flags: { shard }, storedTasks }: Request): Plan {
  if (shard === undefined) return plan;
  // A resumed run keeps its stored tasks, since a task added later would move others to a different shard.
  const ids = new Set(storedTasks ?? taskIdsInShard(plan, shard));
  return { ...plan, tasks: plan.tasks.filter(({ id }) => ids.has(id)) };
}

/** The shards that belong with these runs and are not among them. */
export function missingShards(runs: readonly RunRecord[]): string[] {
  const given = runs.flatMap(
    ({ invocation }) => invocation?.args.flatMap((arg) => /^--shard=(.+)/.exec(arg)?.[1] ?? []) ?? [],
  );
  const counts = new Set(given.map((shard) => partsOf(shard).count));
  const all = [...counts].flatMap((count) => Array.from({ length: count }, (_, index) => `${index + 1}/${count}`));
  return all.filter((shard) => !given.includes(shard));
}

function taskIdsInShard(plan: Plan, shard: string): string[] {
  const { index, count } = partsOf(shard);
  const ids = [...new Set(plan.tasks.map(({ id }) => id))].sort();
  if (count > ids.length) {
    throw new BenchError(`--shard ${shard} would leave a shard empty: the plan's tasks make ${ids.length} at most`);
  }
  return ids.filter((_, place) => place % count === index - 1);
}

function partsOf(shard: string): { index: number; count: number } {
  const [index = 1, count = 1] = shard.split('/').map(Number);
  return { index, count };
}
