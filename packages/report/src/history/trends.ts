import type { HistoryEntry, TrendQuery, Trends } from '@bench/core/spi';
import { type GradedShare, gradedShare } from '../statistics/missing.js';
import { type PassRate, passRate, sum } from '../statistics/pass-rate.js';
import { by, groupsOf } from './entries.js';
import { regressionsOf } from './regressions.js';

export const TREND_DAYS = 30;

const DAY_MS = 86_400_000;

/** Real runs of the last 30 days, unless told otherwise. */
export function trendQuery(asked: Partial<TrendQuery> = {}, now = new Date()): TrendQuery {
  const { mock = false, suites = [], tasks = [] } = asked;
  return { since: asked.since ?? new Date(now.getTime() - TREND_DAYS * DAY_MS).toISOString(), mock, suites, tasks };
}

/** The entries or regressions that match the query. */
export function selected<Row extends Pick<HistoryEntry, 'time' | 'mock' | 'suite' | 'task_id'>>(
  rows: readonly Row[],
  { since, mock, suites, tasks }: TrendQuery,
): Row[] {
  const among = (names: readonly (string | null)[], name: string | null) => names.length === 0 || names.includes(name);
  return rows.filter(
    (row) => row.time >= since && row.mock === mock && among(suites, row.suite) && among(tasks, row.task_id),
  );
}

/** Computes the trends that a sink's `trends` must match. `history` must be the whole history, not a selection. */
export function trendsOf(history: readonly HistoryEntry[], query: TrendQuery): Trends {
  const entries = selected(history, query);
  const scored = entries.flatMap(({ arm, run_id, time, score }) =>
    score === null ? [] : { arm, run_id, time, score },
  );
  return sortTrends({
    pass_rates: groupsOf(entries, 'arm', 'task_id').map((group) => ({
      arm: group[0].arm,
      task_id: group[0].task_id,
      passed: sum(group.map((entry) => entry.passed)),
      graded: sum(group.map((entry) => entry.graded)),
      trials: sum(group.map((entry) => entry.trials)),
    })),
    scores: groupsOf(scored, 'arm', 'run_id').map((group) => ({
      ...group[0],
      score: sum(group.map((entry) => entry.score)) / group.length,
    })),
    regressions: groupsOf(selected(regressionsOf(history), query), 'arm', 'task_id').map((group) => ({
      arm: group[0].arm,
      task_id: group[0].task_id,
      count: group.length,
    })),
  });
}

/** By arm, then by task or time. */
export function sortTrends({ pass_rates, scores, regressions }: Trends): Trends {
  return {
    pass_rates: [...pass_rates].sort(by('arm', 'task_id')),
    scores: [...scores].sort(by('arm', 'time', 'run_id')),
    regressions: [...regressions].sort(by('arm', 'task_id')),
  };
}

export interface ArmTrend extends PassRate, GradedShare {
  id: string;
  /** A point for each run, oldest first. */
  scores: { run_id: string; time: string; score: number }[];
  regression_count: number;
  tasks: { id: string; passed: number; graded: number; regression_count: number }[];
}

/** A sink that does not count the finished trials is taken to have graded them all. */
const finishedTrialsOf = ({ trials, graded }: { trials?: number; graded: number }): number => trials ?? graded;

/** The pass rate is taken as in a run's summary, with each task's trials pooled over the runs. */
export function armTrends(trends: Trends): ArmTrend[] {
  const { pass_rates, scores, regressions } = sortTrends(trends);
  return groupsOf(pass_rates, 'arm').map((rates) => {
    const id = rates[0].arm;
    const counts = new Map(regressions.filter(({ arm }) => arm === id).map((row) => [row.task_id, row.count]));
    return {
      id,
      ...passRate(rates),
      ...gradedShare(rates, sum(rates.map(finishedTrialsOf))),
      scores: scores.filter(({ arm }) => arm === id).map(({ run_id, time, score }) => ({ run_id, time, score })),
      regression_count: sum([...counts.values()]),
      tasks: rates.map(({ task_id, passed, graded }) => ({
        id: task_id,
        passed,
        graded,
        regression_count: counts.get(task_id) ?? 0,
      })),
    };
  });
}
