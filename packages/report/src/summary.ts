import { FORMAT_VERSION, type Outcome, type PlannedTask, type RunRecord, type TrialRow } from '@bench/core/internal';
import { passAtK, passHatK } from './statistics/pass-at-k.js';
import { type PassRate, passRate, sum, type Tally } from './statistics/pass-rate.js';

const LARGEST_K = 100;

export interface TaskSummary extends PlannedTask {
  counts: Record<Outcome, number>;
  /** Trials that count toward the rate: passed, failed or timed out. */
  graded: number;
  pass_rate: number | null;
  /** Against `min_pass_rate`; null when no trial was graded. */
  verdict: 'passed' | 'failed' | null;
}

/** A sum over trials, some of which may not have reported their share. */
export interface Spend {
  /** Null unless every trial reported in full. */
  total: number | null;
  /** The sum of what was reported; null when nothing was. */
  at_least: number | null;
}

export interface ArmSummary extends PassRate {
  id: string;
  counts: Record<Outcome, number>;
  /** Planned trials that have no result. */
  not_run: number;
  pass_at_k: Record<string, number | null>;
  pass_hat_k: Record<string, number | null>;
  tokens: Spend;
  cost_usd: Spend;
  /** The agents' time, added up. */
  duration_ms: number;
  tasks: TaskSummary[];
}

/** The contents of `summary.json`. A figure that is undefined is null. */
export interface Summary {
  format_version: typeof FORMAT_VERSION;
  run_id: string;
  run_dir: string;
  experiment: string | null;
  mock: boolean;
  interrupted: boolean;
  arms: ArmSummary[];
}

export function summarize({
  run,
  runDir,
  rows,
}: {
  run: RunRecord;
  runDir: string;
  rows: readonly TrialRow[];
}): Summary {
  const rowsOf = (arm: string) => rows.filter((row) => row.arm === arm);
  return {
    format_version: FORMAT_VERSION,
    run_id: run.run_id,
    run_dir: runDir,
    experiment: run.experiment,
    mock: run.mock,
    interrupted: run.interrupted,
    arms: run.arms.map(({ id }) => summarizeArm(id, run, rowsOf(id))),
  };
}

function summarizeArm(id: string, run: RunRecord, rows: readonly TrialRow[]): ArmSummary {
  const byTask = new Map<string, TrialRow[]>(run.tasks.map((task) => [task.id, []]));
  for (const row of rows) byTask.get(row.task_id)?.push(row);
  const tasks = run.tasks.map((task) => summarizeTask(task, byTask.get(task.id) ?? []));
  const tallies = tasks.map(({ counts, graded }): Tally => ({ passed: counts.passed, graded }));
  const ks = Array.from({ length: Math.min(run.trials, LARGEST_K) }, (_, index) => index + 1);
  return {
    id,
    counts: countOutcomes(rows),
    not_run: run.tasks.length * run.trials - rows.length,
    ...passRate(tallies),
    pass_at_k: Object.fromEntries(ks.map((k) => [k, passAtK(tallies, k)])),
    pass_hat_k: Object.fromEntries(ks.map((k) => [k, passHatK(tallies, k)])),
    tokens: spendOf(rows, 'tokens'),
    cost_usd: spendOf(rows, 'cost_usd'),
    duration_ms: sum(rows.map((row) => row.duration_ms)),
    tasks,
  };
}

function summarizeTask(task: PlannedTask, rows: readonly TrialRow[]): TaskSummary {
  const counts = countOutcomes(rows);
  const graded = counts.passed + counts.failed + counts.timeout;
  if (graded === 0) return { ...task, counts, graded, pass_rate: null, verdict: null };
  const rate = counts.passed / graded;
  return { ...task, counts, graded, pass_rate: rate, verdict: rate >= task.min_pass_rate ? 'passed' : 'failed' };
}

function countOutcomes(rows: readonly TrialRow[]): Record<Outcome, number> {
  const counts = { passed: 0, failed: 0, timeout: 0, error: 0, cancelled: 0 };
  for (const { outcome } of rows) counts[outcome]++;
  return counts;
}

function spendOf(rows: readonly TrialRow[], figure: 'tokens' | 'cost_usd'): Spend {
  const reported = rows.flatMap((row) => row[figure] ?? []);
  if (reported.length === 0) return { total: null, at_least: null };
  const complete = reported.length === rows.length && rows.every((row) => row.usage_complete);
  return { total: complete ? sum(reported) : null, at_least: sum(reported) };
}
