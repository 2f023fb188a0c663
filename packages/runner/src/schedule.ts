import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import {
  executeTrial,
  type Halt,
  type Host,
  type Plan,
  type RecordedEvent,
  type RunRecord,
  removeLeftovers,
  setAside,
  type TrialResult,
  trialDirOf,
  writeRun,
} from '@bench/core/internal';
import { Budget } from './budget.js';
import { HaltWatch } from './halt.js';
import type { RunObserver } from './observer.js';
import { runPool } from './pool.js';
import { backOffMs, isTransient } from './retry.js';
import { countTrials, keyOf, type PlannedTrial, trialsOf } from './trials.js';

export interface RunOptions {
  plan: Plan;
  host: Host;
  concurrency: number;
  /** Further attempts at a trial after a transient error. */
  retries: number;
  /** For the whole run, with what it spent before it was resumed. */
  budgetUsd?: number;
  /** Cancels the running trials, and no other starts. */
  signal?: AbortSignal;
  observers?: readonly RunObserver[];
}

/** Where a run stands as a sitting begins. */
export interface Sitting {
  run: RunRecord;
  runDir: string;
  spentUsd: number;
  isDone(trial: PlannedTrial): boolean;
}

/** Runs the trials that are not done, and records how the run ended. The caller holds the run's lock. */
export async function schedule(options: RunOptions, { run, runDir, spentUsd, isDone }: Sitting): Promise<void> {
  const { plan, host, budgetUsd, observers = [] } = options;
  const stores = new Set(plan.tasks.flatMap((task) => task.store_root ?? []));
  for (const folder of [host.workspacesDir, ...stores]) await removeLeftovers(folder);
  for (const observer of observers) observer.runStarted?.(run, runDir);

  // A halt starts nothing more, and lets what is running finish. Only the budget cancels that too.
  const halting = new AbortController();
  const overspent = new AbortController();
  const signal = AbortSignal.any([overspent.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, halting.signal);
  let halted: Halt | undefined;
  let cutShort = false;
  const halt = (cause: Halt | undefined): void => {
    halted ??= cause;
    if (halted) halting.abort();
  };
  const watch = new HaltWatch();
  const budget =
    budgetUsd === undefined
      ? undefined
      : new Budget(budgetUsd, spentUsd, (message) => {
          halt({ reason: 'budget', message });
          overspent.abort();
        });

  function attempt(trial: PlannedTrial, trialDir: string, signal: AbortSignal): Promise<TrialResult> {
    const meter = budget?.meter(host, trial.task);
    const onEvent = (event: RecordedEvent): void => {
      meter?.(event);
      for (const observer of observers) observer.trialEvent?.(trial, event);
    };
    setAside(runDir, keyOf(trial));
    return executeTrial(host, trial.task, {
      number: trial.number,
      trialDir,
      signal,
      onEvent,
      onHop(number, hop) {
        for (const observer of observers) observer.trialHealing?.(trial, number, hop.kind);
        return budget?.meter(host, hop.task);
      },
      onJudging: (judging) => budget?.judged(trial.task, judging),
    });
  }

  async function runWithRetries(trial: PlannedTrial, signal: AbortSignal): Promise<void> {
    const trialDir = trialDirOf(runDir, keyOf(trial));
    for (const observer of observers) observer.trialStarted?.(trial);
    let result = await attempt(trial, trialDir, signal);
    for (let retry = 1; retry <= options.retries && isTransient(result) && !halted; retry++) {
      const delayMs = run.mock ? 0 : backOffMs(retry);
      for (const observer of observers) observer.trialRetrying?.(trial, result, delayMs);
      if (!(await waited(delayMs, AbortSignal.any([signal, halting.signal])))) break;
      result = await attempt(trial, trialDir, signal);
    }
    halt(watch.after(trial.task, result));
    const unfinished = ['cancelled', 'error'].includes(result.outcome) || result.healing?.status === 'cancelled';
    cutShort ||= halted !== undefined && unfinished;
    for (const observer of observers) observer.trialFinished?.(trial, result, trialDir);
  }

  const size = Math.min(options.concurrency, countTrials(plan));
  function* pending(): Generator<PlannedTrial> {
    for (const trial of trialsOf(plan)) {
      if (isDone(trial)) continue;
      cutShort ||= halted !== undefined;
      if (halted) return;
      yield trial;
    }
  }
  await runPool(pending(), { size, signal }, runWithRetries);

  await writeRun(runDir, {
    ...run,
    finished_at: new Date().toISOString(),
    interrupted: options.signal?.aborted ?? false,
    halted: halted && cutShort ? { ...halted, message: host.redactor.text(halted.message) } : null,
  });
}

function waited(milliseconds: number, signal: AbortSignal): Promise<boolean> {
  return setTimeout(milliseconds, true, { signal }).catch(() => false);
}
