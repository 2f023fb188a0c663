// What a plan is likely to cost, the most that its limits allow, and what it can show.
import { fingerprintOf, type Plan, type ResolvedTask, withHops } from '@bench/core/plan';
import { orUndefined } from '@bench/core/system';
import { confidenceAmong, type Range, type SmallestDifference, smallestDifference } from '@bench/report';
import {
  type ArmEstimate,
  type Demand,
  entriesOfRun,
  estimateRun,
  type HistoryEntry,
  readHistory,
} from '@bench/report/history';
import { labelOf, roomUnder } from '@bench/runner';
import { openRuns } from '../../project/stored-results.js';
import type { PreparedRun } from '../../runs/prepare.js';

/** Of the stored runs whose costs the history lacks, as when they were killed, so many are read. */
const STORED_RUNS_READ = 10;

export interface Estimate {
  cost_usd: Range | null;
  /** From the first trial's start to the last one's end. */
  duration_ms: Range | null;
  /** How many trials that assumes to run at a time. */
  at_once: number;
  arms: ArmEstimate[];
  /** Null where some task has no limit on it. */
  ceiling: { cost_usd: number | null; duration_ms: number };
  smallest_difference: SmallestDifference;
}

/** @param done the labels of the trials that will not run */
export async function estimateOf(prepared: PreparedRun, plan: Plan, done: ReadonlySet<string>): Promise<Estimate> {
  const { context, concurrency, modelCaps, budgetUsd } = prepared;
  const numbers = Array.from({ length: plan.trials }, (_, index) => index + 1);
  const pending = plan.tasks
    .map((task) => ({ task, trials: numbers.filter((number) => !done.has(labelOf({ task, number }))).length }))
    .filter(({ trials }) => trials > 0);
  const total = (ofTask: (task: ResolvedTask) => number): number =>
    pending.reduce(
      (sum, { task, trials }) => withHops([task]).reduce((more, hop) => more + trials * ofTask(hop), sum),
      0,
    );

  const history = earlierEntries(prepared);
  const demands: Demand[] = [];
  for (const { task, trials } of pending) {
    const { harness, model, variant } = task.agent;
    // A fingerprint reads all of a task's files, and only serves to match entries.
    const fingerprint = history.length > 0 ? await fingerprintOf(context, task) : {};
    demands.push({ task_id: task.id, arm: task.arm, trials, harness, model, variant, fingerprint });
  }
  const { cost_usd, work_ms, arms } = estimateRun(demands, history);

  const trials = pending.reduce((sum, cell) => sum + cell.trials, 0);
  const at_once = Math.max(Math.min(concurrency, roomUnder(modelCaps, plan.tasks), trials), 1);
  // The last trials leave some room idle: on average, as much as one of them takes.
  const elapsed = (work: number): number =>
    trials === 0 ? 0 : Math.round((work * Math.ceil(trials / at_once)) / trials);
  const mostUsd = Math.min(
    total((task) => mostOf(task, prepared)),
    budgetUsd ?? Number.POSITIVE_INFINITY,
  );
  const pairs = (plan.arms.length * (plan.arms.length - 1)) / 2;
  return {
    cost_usd,
    duration_ms: work_ms && {
      expected: elapsed(work_ms.expected),
      low: elapsed(work_ms.low),
      high: elapsed(work_ms.high),
    },
    at_once,
    arms,
    ceiling: {
      cost_usd: Number.isFinite(mostUsd) ? mostUsd : null,
      duration_ms: elapsed(total(({ limits }) => limits.timeout_seconds * 1000)),
    },
    smallest_difference: smallestDifference(
      new Set(plan.tasks.map(({ id }) => id)).size,
      plan.trials,
      confidenceAmong(pairs),
    ),
  };
}

/** The most that one trial's limits let it spend. Output is the dearest kind of token. */
function mostOf({ agent, limits: { max_usd, max_tokens } }: ResolvedTask, { context }: PreparedRun): number {
  const tokens = { input: 0, cache_read: 0, cache_write: 0, output: max_tokens ?? 0, reasoning: 0 };
  const byTokens = max_tokens === undefined ? null : context.pricing(tokens, [agent.model]);
  return Math.min(max_usd ?? Number.POSITIVE_INFINITY, byTokens ?? Number.POSITIVE_INFINITY);
}

/** Oldest first. A scripted run informs only a scripted one. */
function earlierEntries({ project, resultsDir, mock }: PreparedRun): HistoryEntry[] {
  const recorded = readHistory(project.settings.history.dir).entries.filter(({ durations_ms }) => durations_ms);
  const known = new Set(recorded.map(({ run_id }) => run_id));
  const stored = (orUndefined(() => openRuns(resultsDir)) ?? [])
    .filter(({ run }) => run.mock === mock && !known.has(run.run_id))
    .slice(0, STORED_RUNS_READ)
    .flatMap(({ runDir }) => orUndefined(() => entriesOfRun(runDir)) ?? []);
  return [...recorded, ...stored].filter((entry) => entry.mock === mock).sort((a, b) => a.time.localeCompare(b.time));
}
