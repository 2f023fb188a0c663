import { dirname } from 'node:path';
import { inert } from '@bench/core/records';
import { stringify } from 'csv-stringify/sync';
import type { ReportedRun, ReportedTrial } from './reported-run.js';
import { taskResultsOf } from './task-results.js';

const COLUMNS: (keyof ReportedRun | keyof ReportedTrial | 'stopping')[] = [
  'run_id',
  'mock',
  'suite',
  'task_id',
  'arm',
  'trial',
  'counts_as',
  'outcome',
  'validity',
  'audited',
  'score',
  'harness',
  'model',
  'duration_ms',
  'tokens',
  'cost_usd',
  'usage_complete',
  'reason',
  'trial_dir',
  'earlier_attempts',
  'replay_of',
  'finished_at',
  'reused_from',
  'stopping',
];

export function render(runs: readonly ReportedRun[]): string {
  return stringify(runs.flatMap(rowsOf), {
    header: true,
    columns: COLUMNS,
    escape_formulas: true,
    cast: { boolean: String, string: cell },
  });
}

/** A row for each planned trial, so that a run that was cut short does not look complete. */
function rowsOf(run: ReportedRun): object[] {
  const { run_id, mock, replay_of, planned_trials } = run;
  const stopping = run.until_decided?.stopping;
  return taskResultsOf(run).flatMap(({ arm, task, trials, damaged }) => {
    const unreadable = damaged.map(({ trial, file, problem }) => ({
      trial,
      reason: problem,
      trial_dir: dirname(file),
    }));
    const running = run.running_trials
      .filter((trial) => trial.task_id === task.id && trial.arm === arm)
      .map((trial) => ({ ...trial, counts_as: 'running' }));
    const stored = new Map([...running, ...trials, ...unreadable].map((trial) => [trial.trial, trial]));
    const planned = {
      run_id,
      mock,
      replay_of,
      stopping,
      suite: task.suite,
      task_id: task.id,
      arm,
      counts_as: 'not_run',
    };
    return Array.from({ length: planned_trials }, (_, index) => ({
      ...planned,
      trial: index + 1,
      ...stored.get(index + 1),
    }));
  });
}

/** Guards against formula injection: a spreadsheet may trim a cell, and in many locales splits it at a semicolon. */
function cell(text: string): string {
  return inert(text)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=;[ "]*)(?=[=+\-@])/g, "'");
}
