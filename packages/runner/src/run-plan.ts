import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  BenchError,
  executeTrial,
  FORMAT_VERSION,
  type Host,
  messageOf,
  newRunId,
  type Plan,
  type RecordedEvent,
  type RunRecord,
  removeLeftovers,
  rowOf,
  type TrialResult,
  type TrialRow,
  trialDirOf,
  writeRun,
} from '@bench/core/internal';
import { outlinePlan } from './outline.js';
import { runPool } from './pool.js';
import { countTrials, type PlannedTrial, trialsOf } from './trials.js';

/** Hears of a run as it goes. A trial is the same object in each call that concerns it. */
export interface RunObserver {
  runStarted?(run: RunRecord, runDir: string): void;
  trialStarted?(trial: PlannedTrial): void;
  trialEvent?(trial: PlannedTrial, event: RecordedEvent): void;
  trialFinished?(trial: PlannedTrial, result: TrialResult, trialDir: string): void;
}

export interface RunOptions {
  plan: Plan;
  host: Host;
  mock: boolean;
  resultsDir: string;
  concurrency: number;
  /** Cancels the running trials, and no other starts. */
  signal?: AbortSignal;
  observers?: readonly RunObserver[];
}

export interface FinishedRun {
  runDir: string;
  run: RunRecord;
  /** One for each trial that started, in the order in which they ended. */
  rows: TrialRow[];
}

/** Runs a plan's trials into a new folder under `resultsDir`. */
export async function runPlan(options: RunOptions): Promise<FinishedRun> {
  const { plan, host, observers = [] } = options;
  await removeLeftovers(host.workspacesDir);
  const { run, runDir } = await openRun(options);
  for (const observer of observers) observer.runStarted?.(run, runDir);

  const rows: TrialRow[] = [];
  const size = Math.min(options.concurrency, countTrials(plan));
  await runPool(trialsOf(plan), { size, signal: options.signal }, async (trial, signal) => {
    const { task, number } = trial;
    const trialDir = trialDirOf(runDir, { task_id: task.id, arm: task.arm, trial: number });
    const onEvent = (event: RecordedEvent) => {
      for (const observer of observers) observer.trialEvent?.(trial, event);
    };
    for (const observer of observers) observer.trialStarted?.(trial);
    const result = await executeTrial(host, task, { number, trialDir, signal, onEvent });
    rows.push(rowOf(result));
    for (const observer of observers) observer.trialFinished?.(trial, result, trialDir);
  });

  const finished = { ...run, finished_at: new Date().toISOString(), interrupted: options.signal?.aborted ?? false };
  await writeRun(runDir, finished);
  return { runDir, run: finished, rows };
}

async function openRun({ plan, host, mock, resultsDir }: RunOptions): Promise<{ run: RunRecord; runDir: string }> {
  const run: RunRecord = {
    format_version: FORMAT_VERSION,
    run_id: newRunId(),
    started_at: new Date().toISOString(),
    finished_at: null,
    interrupted: false,
    mock,
    ...outlinePlan(plan, host.redactor),
  };
  const runDir = resolve(resultsDir, run.run_id);
  try {
    await mkdir(runDir, { recursive: true });
    await writeRun(runDir, run);
  } catch (cause) {
    throw new BenchError(`Results cannot be written to ${resultsDir}: ${messageOf(cause)}`, { cause });
  }
  return { run, runDir };
}
