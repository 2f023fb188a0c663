import { type Experiment, summarizeExperiment, type TaskSummary } from '@bench/report';
import {
  type ArmTrend,
  armTrends,
  type HistoryEntry,
  type Regression,
  readHistory,
  regressionsOf,
  settledVerdict,
  TREND_DAYS,
  type TrendQuery,
  trendQuery,
  trendsOf,
} from '@bench/report/history';
import type { HistoryView, NewestRun, Rate, ScorePoint } from './data.js';
import { byRank, rateOf } from './rates.js';
import { type StoredTrials, shownRegressions } from './regressions.js';

const RUNS_DRAWN = 200;
const REGRESSIONS_LISTED = 500;

/** @param stored the newest run whose folder is still there */
export function historyOf(dir: string, mock: boolean, trials: StoredTrials, stored?: Experiment): HistoryView {
  const { entries: all, faults } = readHistory(dir);
  const entries = all.filter((entry) => entry.mock === mock);
  const trends = (of: HistoryEntry[], query: Partial<TrendQuery> = {}): ArmTrend[] =>
    armTrends(trendsOf(of, trendQuery({ ...query, mock })));
  const recent = trends(entries);
  const ever = trends(entries, { since: '' }).sort((a, b) => byRank(rateIn(recent, a.id), rateIn(recent, b.id)));
  const everyRun = [...new Map(entries.map(({ run_id: id, time }) => [id, { id, time }])).values()];
  const runs = everyRun.slice(-RUNS_DRAWN);
  const places = new Map(runs.map(({ id }, index) => [id, index]));
  const pointOf = ({ run_id, score }: Pick<HistoryEntry, 'run_id' | 'score'>): ScorePoint[] => {
    const run = places.get(run_id);
    return run === undefined || score === null ? [] : [[run, Number(score.toFixed(4))]];
  };

  const regressions = regressionsOf(entries).reverse();
  const tasks = new Map<string, HistoryView['tasks'][number]>();
  for (const entry of entries.filter(({ run_id }) => places.has(run_id))) {
    const series = tasks.get(entry.task_id)?.series ?? ever.map((): ScorePoint[] => []);
    series[ever.findIndex(({ id }) => id === entry.arm)]?.push(...pointOf(entry));
    tasks.set(entry.task_id, { id: entry.task_id, suite: entry.suite, series });
  }
  const regressionCounts = new Map<string, number>();
  for (const { task_id } of regressions) regressionCounts.set(task_id, (regressionCounts.get(task_id) ?? 0) + 1);

  return {
    mock,
    faults,
    runs,
    run_count: everyRun.length,
    newest: newestRun(entries, regressions, stored),
    days: TREND_DAYS,
    arms: ever.map(({ id, regression_count, scores }) => ({
      id,
      recent: rateIn(recent, id),
      ever: rateIn(ever, id),
      regressions: regression_count,
      scores: scores.flatMap(pointOf),
    })),
    suites: [...new Set(entries.flatMap(({ suite }) => suite ?? []))].sort().map((name) => {
      const ofSuite = trends(entries.filter(({ suite }) => suite === name));
      return { name, rates: ever.map(({ id }) => rateIn(ofSuite, id)) };
    }),
    tasks: [...tasks.values()].sort((a, b) => (regressionCounts.get(b.id) ?? 0) - (regressionCounts.get(a.id) ?? 0)),
    regressions: shownRegressions(regressions.slice(0, REGRESSIONS_LISTED), entries, trials),
    regression_count: regressions.length,
  };
}

function rateIn(trends: ArmTrend[], arm: string): Rate {
  return rateOf(trends.find(({ id }) => id === arm));
}

/** The history has no entry for a task without a finished trial, so the run's folder tells how many there are. */
function newestRun(entries: HistoryEntry[], regressions: Regression[], stored?: Experiment): NewestRun | null {
  const last = entries.at(-1);
  // The history counts a reused trial only in its own run.
  const fresh = stored ? freshTasks(stored) : [];
  const isNewest = stored && fresh.length > 0 && (!last || Date.parse(stored.run.started_at) >= Date.parse(last.time));
  const id = isNewest ? stored.run.run_id : last?.run_id;
  if (id === undefined) return null;
  const own = entries.filter(({ run_id }) => run_id === id);
  const tasks = isNewest ? fresh : own;
  return {
    recorded: own.length > 0,
    tasks: tasks.length,
    graded: tasks.filter(({ graded }) => graded > 0).length,
    settled: own.filter(settledVerdict).length,
    regressions: regressions.filter(({ run_id }) => run_id === id).length,
  };
}

/** Each task under each arm, but for those whose trials were all reused. */
function freshTasks(experiment: Experiment): TaskSummary[] {
  const reused = new Map<string, number>();
  for (const { task_id, arm } of experiment.parts.flatMap(({ rows }) => rows.filter((row) => row.reused)))
    reused.set(`${task_id}/${arm}`, (reused.get(`${task_id}/${arm}`) ?? 0) + 1);
  return summarizeExperiment(experiment).arms.flatMap((arm) =>
    arm.tasks.filter(({ id }) => reused.get(`${id}/${arm.id}`) !== experiment.run.trials),
  );
}
