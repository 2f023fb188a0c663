import type { HistoryEntry } from '@bench/core/spi';
import type { ComparisonSide, SideTask, TaskFacts } from '../sides.js';
import { gradedShare } from '../statistics/missing.js';
import { sum } from '../statistics/pass-rate.js';

/** One side of a comparison, from the latest graded entry of each task. The entries are of one arm, and oldest first. */
export function sideOfHistory(entries: readonly HistoryEntry[], arm: string, dir: string): ComparisonSide | undefined {
  const latest = [
    ...new Map(entries.filter(({ graded }) => graded > 0).map((entry) => [entry.task_id, entry])).values(),
  ];
  if (!latest[0]) return undefined;
  const tasks = latest.map(
    ({ task_id: id, passed, graded, trials, verdict, provisional = false }): SideTask => ({
      id,
      counts: { passed },
      graded,
      missing: trials - graded,
      verdict,
      provisional,
    }),
  );
  const share = gradedShare(tasks, sum(latest.map(({ trials }) => trials)));
  const figures = { id: arm, ...share, rerun_trials: 0, reused: null, per_trial: null, per_solved_task: null, tasks };
  const cellOf = ({ task_id }: HistoryEntry): string => `${task_id}/${arm}`;
  return {
    arm,
    summary: { run_id: 'history', run_dir: dir, mock: latest[0].mock, running: false, damaged: [], arms: [figures] },
    fingerprints: Object.fromEntries(
      latest.flatMap((entry) => (entry.fingerprint ? [[cellOf(entry), entry.fingerprint]] : [])),
    ),
    facts: new Map(latest.map((entry) => [cellOf(entry), factsOf(entry)])),
  };
}

function factsOf({ harness, harness_version, model, costs_usd, graded, run_id, arm }: HistoryEntry): TaskFacts {
  const costs = costs_usd?.length === graded ? costs_usd : null;
  return { harness, harness_version, model, costs_usd: costs, origins: [`${run_id}/${arm}`] };
}
