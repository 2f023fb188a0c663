import {
  type AttemptRow,
  type DamagedTrial,
  FORMAT_VERSION,
  type Halt,
  isRated,
  type PlannedTask,
  type RunRecord,
  type RunRows,
  type Standing,
  standingOf,
  type TrialKey,
  type TrialRow,
  type Usage,
  type Validity,
  validityOf,
} from '@bench/core/records';
import type { Stopping } from './decision.js';
import { type Effect, effectsOf } from './effects.js';
import { type ReceivedItem, receivedBy, twinsAmong } from './received.js';
import { paidBy, type Spend, spendOf, spentOn } from './spending.js';
import { type GradedShare, gradedShare, isSettled } from './statistics/missing.js';
import { passAtK, passHatK } from './statistics/pass-at-k.js';
import { type PassRate, passRate, sum, type Tally } from './statistics/pass-rate.js';

const LARGEST_K = 100;

/** The number of trials by the snapshot status of their first attempt. */
type SnapshotCounts = Record<NonNullable<TrialRow['snapshot']>, number>;

export interface TaskSummary extends PlannedTask {
  counts: Record<Standing, number>;
  /** Trials that count toward the rate: passed, healed, failed, contaminated or timed out. */
  graded: number;
  /** Planned trials with no verdict: in error, cancelled, not run or damaged. */
  missing: number;
  /** Those of the missing trials that are under way. */
  running: number;
  pass_rate: number | null;
  /** Against `min_pass_rate`; null when no trial was graded. */
  verdict: 'passed' | 'failed' | null;
  /** Its missing trials could have changed the verdict. */
  provisional: boolean;
  /** Its verdicts come from different versions of the task, as after a regrade that left some trials out. */
  mixed: boolean;
  snapshots: SnapshotCounts;
}

/** An arm's tokens, cost and time, each divided by a count. */
export interface UnitSpend {
  tokens: Spend;
  cost_usd: Spend;
  duration_ms: number;
}

export interface Reused {
  trials: number;
  /** How long before the run's start the newest and the oldest of them finished. */
  age_ms: [number, number];
}

export interface UntilDecided {
  seed: number;
  stopping: NonNullable<Stopping>;
  /** The arms hold only the tasks that were needed. */
  planned_tasks: number;
  /** Attempts that were under way on other tasks when the run stopped. They are in `spent_usd` alone. */
  surplus_attempts: number;
}

export interface ArmSummary extends PassRate, GradedShare {
  id: string;
  /** The rate that would hold if errors and cancelled trials were failures. */
  pass_rate_if_errors_failed: number | null;
  counts: Record<Standing, number>;
  /** Of the trials that count toward the rate. */
  validity: Record<Validity, number>;
  /** Trials on which a person has given a verdict. */
  audited: number;
  /** Planned trials that have no result, or a damaged one. */
  not_run: number;
  /** Those of them that are under way. */
  running: number;
  /** Attempts that were retried or run again. They count toward tokens, cost and time alone. */
  earlier_attempts: number;
  /** The trials that have such an attempt. */
  rerun_trials: number;
  /** The trials that were taken from earlier runs. Null when none was. */
  reused: Reused | null;
  pass_at_k: Record<string, number | null>;
  pass_hat_k: Record<string, number | null>;
  tokens: Spend;
  cost_usd: Spend;
  /** What the evaluators' models used, which the figures above leave out; null when none was called. */
  judging: { tokens: Spend; cost_usd: Spend } | null;
  /** What the model that played the user used, also left out above; null when none replied. */
  user: { tokens: Spend; cost_usd: Spend } | null;
  /** What the repair agents used, also left out above; null when no hop ran. */
  healing: { trials: number; hops: number; tokens: Spend; cost_usd: Spend } | null;
  /** The instruction files, skills and MCP tools of its trials, and how often the model was given each. */
  received: ReceivedItem[];
  /** An earlier arm whose model was sent the same first request on every task. */
  same_first_request_as: string | null;
  snapshots: SnapshotCounts;
  /** The agents' time, added up. */
  duration_ms: number;
  /** Over the trials that have a result; null when none has. */
  per_trial: UnitSpend | null;
  /** Over the trials that passed, so that failures add to the price of a solution; null when none did. */
  per_solved_task: UnitSpend | null;
  tasks: TaskSummary[];
}

/** The contents of `summary.json`. A figure that is undefined is null. */
export interface Summary {
  format_version: typeof FORMAT_VERSION;
  run_id: string;
  run_dir: string;
  experiment: string | null;
  mock: boolean;
  /** The id of the run whose recorded replies were played. Absent for any other run. */
  replay_of?: string;
  /** The run has not ended yet. */
  running: boolean;
  interrupted: boolean;
  halted: Halt | null;
  /** Present for a run under `--until-decided`. */
  until_decided?: UntilDecided;
  /** What the run paid for agents, judges, users and repairs. Reused trials are not in it. */
  spent_usd: Spend;
  /** Trials whose `result.json` cannot be used. They are among their arms' `not_run`. */
  damaged: DamagedTrial[];
  arms: ArmSummary[];
  /** Of the factors of a matrix. Empty without one. */
  effects: Effect[];
}

interface StoredRun extends Pick<RunRows, 'rows'>, Partial<Omit<RunRows, 'rows'>> {
  run: RunRecord;
  runDir: string;
}

export function summarize(stored: StoredRun): Summary {
  const { run, runDir, rows, attempts = [], surplus = [], damaged = [], running = null } = stored;
  const twins = twinsAmong(
    run.arms.map(({ id }) => id),
    rows,
  );
  const arms = run.arms.map(({ id }) => {
    const own = <Key extends TrialKey>(all: readonly Key[]): Key[] => all.filter(({ arm }) => arm === id);
    const trials = { rows: own(rows), attempts: own(attempts), damaged: own(damaged), running: own(running ?? []) };
    return { ...summarizeArm(id, run, trials), same_first_request_as: twins.get(id) ?? null };
  });
  const until_decided = untilDecided(run, surplus);
  const spent = spentOn(paidBy({ rows, attempts, surplus }), rows.length > 0);
  return {
    format_version: FORMAT_VERSION,
    run_id: run.run_id,
    run_dir: runDir,
    experiment: run.experiment,
    mock: run.mock,
    replay_of: run.replay_of,
    running: running !== null,
    interrupted: run.interrupted,
    halted: run.halted,
    until_decided,
    spent_usd: damaged.length > 0 ? { ...spent, total: null } : spent,
    damaged: [...damaged],
    arms,
    effects: effectsOf(run.matrix, arms, until_decided?.stopping),
  };
}

function untilDecided({ until_decided, tasks }: RunRecord, surplus: readonly AttemptRow[]): UntilDecided | undefined {
  if (!until_decided) return undefined;
  const { seed, left_out } = until_decided;
  const stopping = left_out.length > 0 ? 'early' : 'at_end';
  return { seed, stopping, planned_tasks: tasks.length + left_out.length, surplus_attempts: surplus.length };
}

function reusedAmong(rows: readonly TrialRow[], { started_at }: RunRecord): Reused | null {
  const ages = rows
    .flatMap(({ reused, finished_at }) => (reused ? Math.max(Date.parse(started_at) - Date.parse(finished_at), 0) : []))
    .sort((a, b) => a - b);
  return ages.length > 0 ? { trials: ages.length, age_ms: [ages[0] ?? 0, ages.at(-1) ?? 0] } : null;
}

function summarizeArm(
  id: string,
  run: RunRecord,
  { rows, attempts, damaged, running }: Pick<RunRows, 'rows' | 'attempts' | 'damaged'> & { running: TrialKey[] },
): Omit<ArmSummary, 'same_first_request_as'> {
  const paidFor = [...rows, ...attempts];
  const judgings = paidFor.flatMap((row) => row.judging ?? []);
  const users = paidFor.flatMap((row) => row.user ?? []);
  const healings = paidFor.flatMap((row) => row.healing ?? []);
  const hops = sum(healings.map((healing) => healing.hops));
  const byTask = new Map<string, TrialRow[]>(run.tasks.map((task) => [task.id, []]));
  for (const row of rows) byTask.get(row.task_id)?.push(row);
  const runningIn = ({ id }: PlannedTask): number => running.filter(({ task_id }) => task_id === id).length;
  const tasks = run.tasks.map((task) => summarizeTask(task, run.trials, byTask.get(task.id) ?? [], runningIn(task)));
  const tallies = tasks.map(({ counts, graded }): Tally => ({ passed: counts.passed, graded }));
  const ks = Array.from({ length: Math.min(run.trials, LARGEST_K) }, (_, index) => index + 1);
  const withErrors = tasks.map(
    ({ counts, graded }): Tally => ({ passed: counts.passed, graded: graded + counts.error + counts.cancelled }),
  );
  const counts = countStandings(rows);
  const spent = { ...spendsOf(paidFor), duration_ms: sum(paidFor.map((row) => row.duration_ms)) };
  return {
    id,
    counts,
    validity: countValidities(rows.filter(isGraded)),
    audited: rows.filter((row) => row.audit).length,
    not_run: run.tasks.length * run.trials - rows.length,
    running: running.length,
    earlier_attempts: attempts.length,
    rerun_trials: new Set(attempts.map(({ task_id, trial }) => `${task_id}/${trial}`)).size,
    reused: reusedAmong(rows, run),
    ...gradedShare(tasks, run.tasks.length * run.trials),
    ...passRate(tallies),
    pass_rate_if_errors_failed: passRate(withErrors).pass_rate,
    pass_at_k: Object.fromEntries(ks.map((k) => [k, passAtK(tallies, k)])),
    pass_hat_k: Object.fromEntries(ks.map((k) => [k, passHatK(tallies, k)])),
    ...spent,
    // What a damaged trial spent is unknown.
    ...(damaged.length > 0 && {
      tokens: { ...spent.tokens, total: null },
      cost_usd: { ...spent.cost_usd, total: null },
    }),
    per_trial: divide(spent, rows.length),
    per_solved_task: divide(spent, counts.passed),
    judging: judgings.length > 0 ? spendsOf(judgings) : null,
    user: users.length > 0 ? spendsOf(users) : null,
    received: receivedBy(rows),
    healing: hops > 0 ? { trials: healings.length, hops, ...spendsOf(healings) } : null,
    snapshots: countSnapshots(rows),
    tasks,
  };
}

function summarizeTask(task: PlannedTask, planned: number, rows: readonly TrialRow[], running: number): TaskSummary {
  const counts = countStandings(rows);
  const graded = rows.filter(isGraded).length;
  const verdicts = rows.filter(
    ({ outcome, score }) => outcome === 'passed' || outcome === 'failed' || (outcome === 'timeout' && score !== null),
  );
  const mixed = new Set(verdicts.map((row) => row.version)).size > 1;
  const missing = planned - graded - counts.invalid;
  const { id, suite, min_pass_rate } = task;
  const pass_rate = graded > 0 ? counts.passed / graded : null;
  const verdict = pass_rate === null ? null : pass_rate >= min_pass_rate ? 'passed' : 'failed';
  const provisional = graded > 0 && !isSettled({ passed: counts.passed, graded, missing }, min_pass_rate);
  const snapshots = countSnapshots(rows);
  return {
    id,
    suite,
    min_pass_rate,
    counts,
    graded,
    missing,
    running,
    mixed,
    snapshots,
    pass_rate,
    verdict,
    provisional,
  };
}

function isGraded(row: TrialRow): boolean {
  return isRated(standingOf(row));
}

function countValidities(rows: readonly TrialRow[]): Record<Validity, number> {
  const counts = { clean: 0, contaminated: 0, unauditable: 0 };
  for (const row of rows) counts[validityOf(row)]++;
  return counts;
}

function countStandings(rows: readonly TrialRow[]): Record<Standing, number> {
  const counts = { passed: 0, healed: 0, failed: 0, contaminated: 0, timeout: 0, invalid: 0, error: 0, cancelled: 0 };
  for (const row of rows) counts[standingOf(row)]++;
  return counts;
}

function countSnapshots(rows: readonly TrialRow[]): SnapshotCounts {
  const counts = { matched: 0, saved: 0, regressed: 0, missing: 0 };
  for (const { snapshot } of rows) if (snapshot) counts[snapshot]++;
  return counts;
}

function divide({ tokens, cost_usd, duration_ms }: UnitSpend, count: number): UnitSpend | null {
  if (count === 0) return null;
  const share = ({ total, at_least }: Spend): Spend => ({
    total: total === null ? null : total / count,
    at_least: at_least === null ? null : at_least / count,
  });
  return { tokens: share(tokens), cost_usd: share(cost_usd), duration_ms: duration_ms / count };
}

function spendsOf(rows: readonly Usage[]): { tokens: Spend; cost_usd: Spend } {
  return { tokens: spendOf(rows, 'tokens'), cost_usd: spendOf(rows, 'cost_usd') };
}
