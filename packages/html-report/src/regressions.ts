import { basename, join } from 'node:path';
import { type RowReader, trialDirOf } from '@bench/core/records';
import { orUndefined } from '@bench/core/system';
import { changesBetween } from '@bench/report';
import type { HistoryEntry, Regression } from '@bench/report/history';
import type { ShownRegression } from './data.js';
import { finishedTrial, type RunNames, type ShownRow } from './trials.js';

/** Where the trials of the history's runs may still be. */
export interface StoredTrials {
  resultsDir: string;
  read: RowReader<ShownRow>;
  names: RunNames;
}

export function shownRegressions(
  regressions: Regression[],
  entries: HistoryEntry[],
  stored: StoredTrials,
): ShownRegression[] {
  const byCell = new Map(entries.map((entry) => [`${entry.run_id}/${entry.task_id}/${entry.arm}`, entry]));
  return regressions.map((regression) => {
    const [own, previous] = [regression.run_id, regression.previous_run_id].map((run) =>
      byCell.get(`${run}/${regression.task_id}/${regression.arm}`),
    );
    const trials = own ? trialsOf(own, 'regressed', stored) : [];
    const earlier = previous && trials.length > 0 ? trialsOf(previous, 'before', stored) : [];
    const changes = (own && previous ? changesBetween(previous, own) : []).map(
      ({ what, detail }) => `${what}: ${detail}`,
    );
    return { ...regression, changes, dirty: own?.dirty ?? false, trials: [...trials, ...earlier] };
  });
}

function trialsOf(
  entry: HistoryEntry,
  label: string,
  { resultsDir, read, names }: StoredTrials,
): ShownRegression['trials'] {
  const { run_id, task_id, arm } = entry;
  const runDir = join(resultsDir, basename(run_id));
  return Array.from({ length: entry.trials }, (_, index) => ({ task_id, arm, trial: index + 1 })).flatMap((key) => {
    const stored = orUndefined(() => read(trialDirOf(runDir, key), key));
    if (!stored || 'problem' in stored) return [];
    return { name: `${arm} (${label}), trial ${key.trial}`, trial: finishedTrial(names.of(runDir), stored.row) };
  });
}
