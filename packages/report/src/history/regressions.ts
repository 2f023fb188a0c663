import type { HistoryEntry, HistoryRun, Regression } from '@bench/core/spi';
import { by, groupsOf, inOrder, settledVerdict } from './entries.js';

/** Oldest first. Give the whole history and select afterwards, since an entry is judged against the one before it. */
export function regressionsOf(entries: readonly HistoryEntry[]): Regression[] {
  const regressions: Regression[] = [];
  for (const series of groupsOf(inOrder(entries), 'mock', 'task_id', 'arm')) {
    let previous: HistoryEntry | undefined;
    for (const entry of series) {
      const { time, run_id, task_id, arm, suite, mock, commit, snapshot_diff: diff } = entry;
      const verdict = settledVerdict(entry);
      if (diff !== null || (verdict === 'failed' && previous?.verdict === 'passed')) {
        const kind = diff === null ? 'verdict' : 'snapshot';
        const previous_run_id = previous?.run_id ?? null;
        regressions.push({ time, run_id, task_id, arm, suite, mock, commit, kind, previous_run_id, diff });
      }
      if (verdict) previous = entry;
    }
  }
  return regressions.sort(by('time', 'run_id', 'task_id', 'arm'));
}

/** The whole history as a sink gets it, oldest first. */
export function runsOf(entries: readonly HistoryEntry[]): HistoryRun[] {
  const regressions = new Map(groupsOf(regressionsOf(entries), 'run_id').map((group) => [group[0].run_id, group]));
  return groupsOf(inOrder(entries), 'run_id').map((group) => {
    const [{ time, run_id, mock, experiment }] = group;
    return { time, run_id, mock, experiment, entries: group, regressions: regressions.get(run_id) ?? [] };
  });
}

/** A run, and the later runs whose regressions depend on it: for each task and arm, the next with a settled verdict. */
export function runsAffectedBy(entries: readonly HistoryEntry[], runId: string): HistoryRun[] {
  const affected = new Set([runId]);
  for (const series of groupsOf(inOrder(entries), 'mock', 'task_id', 'arm')) {
    const own = series.findIndex((entry) => entry.run_id === runId);
    const next = own < 0 ? undefined : series.slice(own + 1).find(settledVerdict);
    if (next) affected.add(next.run_id);
  }
  return runsOf(entries).filter((run) => affected.has(run.run_id));
}
