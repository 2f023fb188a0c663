import type { Fingerprint } from '@bench/core/records';
import type { HistoryEntry } from '@bench/core/spi';
import { partsChanged } from '../changes.js';
import { forecast, type Range, type Workload } from '../statistics/forecast.js';
import { groupsOf } from './entries.js';

/** Of a task's earlier trials, only the newest count. */
const TRIALS_USED = 30;

/** The trials of one task under one arm that are still to run. */
export interface Demand {
  task_id: string;
  arm: string;
  trials: number;
  harness: string;
  /** Undefined for the harness's default. */
  model?: string;
  variant?: string;
  fingerprint: Fingerprint;
}

export interface Forecasts {
  /** Null when some arm has no earlier trial with a known cost. */
  cost_usd: Range | null;
  /** The trials' times, added up. */
  work_ms: Range | null;
}

export interface ArmEstimate extends Forecasts {
  id: string;
  /** How many of its tasks are judged by their own earlier trials, by those of its other tasks, and by nothing. */
  tasks: { own: number; others: number; unknown: number };
}

/** @param history oldest first, and all real or all scripted */
export function estimateRun(
  demands: readonly Demand[],
  history: readonly HistoryEntry[],
): Forecasts & { arms: ArmEstimate[] } {
  const agents = groupsOf(demands, 'arm', 'harness', 'model', 'variant').map((own) => {
    const entries = entriesLike(own, history);
    return {
      arm: own[0].arm,
      cost: workloadOf(own, entries, 'costs_usd'),
      work: workloadOf(own, entries, 'durations_ms'),
    };
  });
  const forecasts = (some: typeof agents): Forecasts => ({
    cost_usd: forecast(some.map(({ cost }) => cost)),
    work_ms: forecast(some.map(({ work }) => work)),
  });
  const arms = groupsOf(agents, 'arm').map((own) => {
    const tasks = { own: 0, others: 0, unknown: 0 };
    for (const { planned, known } of own.map(({ work }) => work)) {
      for (const { earlier } of planned) tasks[earlier.length > 0 ? 'own' : known.length > 0 ? 'others' : 'unknown']++;
    }
    return { id: own[0].arm, ...forecasts(own), tasks };
  });
  return { ...forecasts(agents), arms };
}

/** The entries of the same harness, model and variant, under this arm's id or with its very settings. */
function entriesLike(demands: [Demand, ...Demand[]], history: readonly HistoryEntry[]): HistoryEntry[] {
  const [first] = demands;
  const byTask = new Map(demands.map((demand) => [demand.task_id, demand]));
  const hasItsSettings = ({ task_id, fingerprint }: HistoryEntry): boolean =>
    fingerprint !== undefined &&
    partsChanged('arm', fingerprint, (byTask.get(task_id) ?? first).fingerprint).length === 0;
  return history.filter(
    (entry) =>
      entry.harness === first.harness &&
      (entry.default_model ? undefined : entry.model) === first.model &&
      entry.variant === first.variant &&
      (entry.arm === first.arm || hasItsSettings(entry)),
  );
}

function workloadOf(demands: Demand[], entries: HistoryEntry[], figure: 'costs_usd' | 'durations_ms'): Workload {
  const earlier = new Map(
    groupsOf(entries, 'task_id').map((own) => [
      own[0].task_id,
      own.flatMap((entry) => entry[figure] ?? []).slice(-TRIALS_USED),
    ]),
  );
  return {
    planned: demands.map(({ task_id, trials }) => ({ trials, earlier: earlier.get(task_id) ?? [] })),
    known: [...earlier.values()].filter(({ length }) => length > 0),
  };
}
