import {
  type ArmTrend,
  armTrends,
  type HistoryEntry,
  readHistory,
  regressionsOf,
  TREND_DAYS,
  type TrendQuery,
  trendQuery,
  trendsOf,
} from '@bench/report/history';
import type { HistoryView, Rate, ScorePoint } from './data.js';

const RUNS_DRAWN = 200;
const REGRESSIONS_LISTED = 500;

export function historyOf(dir: string, mock: boolean): HistoryView {
  const { entries: all, faults } = readHistory(dir);
  const entries = all.filter((entry) => entry.mock === mock);
  const trends = (of: HistoryEntry[], query: Partial<TrendQuery> = {}): ArmTrend[] =>
    armTrends(trendsOf(of, trendQuery({ ...query, mock })));
  const recent = trends(entries);
  const rank = ({ id }: ArmTrend): number => rateOf(recent, id).pass_rate ?? -1;
  const ever = trends(entries, { since: '' }).sort((a, b) => rank(b) - rank(a));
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
  const troubles = new Map<string, number>();
  for (const { task_id } of regressions) troubles.set(task_id, (troubles.get(task_id) ?? 0) + 1);

  return {
    mock,
    faults,
    runs,
    run_count: everyRun.length,
    days: TREND_DAYS,
    arms: ever.map(({ id, regression_count, scores }) => ({
      id,
      recent: rateOf(recent, id),
      ever: rateOf(ever, id),
      regressions: regression_count,
      scores: scores.flatMap(pointOf),
    })),
    suites: [...new Set(entries.flatMap(({ suite }) => suite ?? []))].sort().map((name) => {
      const ofSuite = trends(entries.filter(({ suite }) => suite === name));
      return { name, rates: ever.map(({ id }) => rateOf(ofSuite, id)) };
    }),
    tasks: [...tasks.values()].sort((a, b) => (troubles.get(b.id) ?? 0) - (troubles.get(a.id) ?? 0)),
    regressions: regressions.slice(0, REGRESSIONS_LISTED),
    regression_count: regressions.length,
  };
}

function rateOf(trends: ArmTrend[], arm: string): Rate {
  const trend = trends.find(({ id }) => id === arm);
  return { pass_rate: trend?.pass_rate ?? null, interval: trend?.interval ?? null };
}
