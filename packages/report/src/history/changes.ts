import type { HistoryEntry, TrendQuery } from '@bench/core/spi';
import { changesBetween, type SharedChange, sharedChanges } from '../changes.js';
import { by, groupsOf } from './entries.js';
import { selected } from './trends.js';

export type HistoryChange = SharedChange & Pick<HistoryEntry, 'time' | 'run_id' | 'arm'>;

/** Where an arm's id came to stand for something else than in the task's entry before. Oldest first. */
export function changesIn(history: readonly HistoryEntry[], query: TrendQuery): HistoryChange[] {
  const steps = groupsOf(
    history.filter(({ graded }) => graded > 0),
    'mock',
    'task_id',
    'arm',
  ).flatMap((series) =>
    series.map((entry, index) => ({
      ...entry,
      id: entry.task_id,
      changes: changesBetween(series[index - 1] ?? entry, entry),
    })),
  );
  return groupsOf(selected(steps, query), 'run_id', 'arm')
    .flatMap((tasks) => {
      const [{ time, run_id, arm }] = tasks;
      return sharedChanges(tasks).map((change) => ({ time, run_id, arm, ...change }));
    })
    .sort(by('time', 'run_id', 'arm'));
}
