import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Plan } from '@bench/core/plan';
import {
  type Halt,
  isFinished,
  type RecordedEvent,
  type RunRecord,
  readResult,
  setAside,
  type TrialResult,
  trialDirOf,
  writeRunRecord,
} from '@bench/core/records';
import { isTransient, type RunContext } from '@bench/core/trial';
import { AttemptCharges, Budget } from './budget.js';
import type { AttemptListener, Executor } from './executor.js';
import { HaltDetector } from './halt.js';
import { type ModelCaps, modelGate } from './model-caps.js';
import type { RunObserver } from './observer.js';
import { runPool } from './pool.js';
import { NameKeepingRedactor, Names } from './redaction.js';
import { backOffMs } from './retry.js';
import { copyReusable, findReusable, type KeptTrials, type ReuseSource } from './reuse.js';
import { recordSpending } from './spending.js';
import { countTrials, keyOf, labelOf, type PlannedTrial, trialsOf } from './trials.js';
import { UntilDecided } from './until-decided.js';

export interface RunOptions {
  plan: Plan;
  context: RunContext;
  /** Trials in flight: running, or waiting for a worker or for room under a model's cap. */
  concurrency: number;
  modelCaps?: ModelCaps;
  executor: Executor;
  /** Further attempts at a trial after a transient error. */
  retries: number;
  /** The limit for the whole run, including what it spent before it was resumed. */
  budgetUsd?: number;
  /** Where to take finished trials from, before any is run. */
  reuse?: ReuseSource;
  /** Cancels the running trials, and no other starts. */
  signal?: AbortSignal;
  observers?: readonly RunObserver[];
}

/** The state of a run when it is started or resumed. */
interface RunState {
  run: RunRecord;
  runDir: string;
  spentUsd: number;
  kept: KeptTrials;
}

/** Copies in what can be reused, and gives the labels of all trials that need not run. */
async function withReused(options: RunOptions, { runDir, kept }: RunState): Promise<Set<string>> {
  const { plan, context, reuse, signal, observers = [] } = options;
  const done = new Set(kept.keys());
  for (const reusable of reuse ? await findReusable(plan, context, reuse, kept) : []) {
    if (signal?.aborted) break;
    const result = await copyReusable(runDir, reusable);
    done.add(labelOf(reusable.trial));
    for (const observer of observers) observer.trialKept?.(result, trialDirOf(runDir, result));
  }
  return done;
}

/** Runs the trials that are not done, and records how the run ended. The caller holds the run's lock. */
export async function schedule(options: RunOptions, state: RunState): Promise<void> {
  const { plan, context, budgetUsd, executor, observers = [] } = options;
  const { run, runDir, spentUsd } = state;
  const done = await withReused(options, state);
  const untilDecided = run.until_decided && new UntilDecided(run, runDir, run.until_decided.seed);
  for (const observer of observers) observer.runStarted?.(run, runDir);

  // After a halt no trial starts, and running ones finish. Only an exhausted budget also cancels running trials.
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
  // A replay would meet the same recorded fault again.
  const retries = run.replay_of ? 0 : options.retries;
  const haltDetector = new HaltDetector();
  const budget =
    budgetUsd === undefined
      ? undefined
      : new Budget(budgetUsd, spentUsd, (message) => {
          halt({ reason: 'budget', message });
          overspent.abort();
        });

  /** Aborted when the trial must no longer start. */
  const haltingOf = ({ task }: PlannedTrial): AbortSignal =>
    untilDecided ? AbortSignal.any([halting.signal, untilDecided.signalFor(task)]) : halting.signal;
  const gate = modelGate(options.modelCaps);
  const started = new Set<PlannedTrial>();

  function listenTo(trial: PlannedTrial, trialDir: string, charges: AttemptCharges | undefined): AttemptListener {
    const spending: RecordedEvent[] = [];
    return {
      onEvent(event) {
        if (event.type === 'usage') spending.push(event);
        for (const observer of observers) observer.trialEvent?.(trial, event);
      },
      onHop(number, kind) {
        for (const observer of observers) observer.trialHealing?.(trial, number, kind);
      },
      onCharge: (charge) => charges?.charge(charge),
      async onAbandoned(reason) {
        abandon(trial, reason);
        if (spending.length === 0) return;
        await recordSpending(context, trial.task, trialDir, spending);
        setAside(runDir, keyOf(trial));
      },
    };
  }

  function abandon(trial: PlannedTrial, reason?: string): void {
    if (started.delete(trial)) for (const observer of observers) observer.trialAbandoned?.(trial, reason);
  }

  async function attempt(trial: PlannedTrial, trialDir: string, signal: AbortSignal): Promise<TrialResult | undefined> {
    let charges: AttemptCharges | undefined;
    const begin = (): AttemptListener => {
      if (!started.has(trial)) for (const observer of observers) observer.trialStarted?.(trial);
      started.add(trial);
      setAside(runDir, keyOf(trial));
      charges = budget && new AttemptCharges(budget, trial.task);
      return listenTo(trial, trialDir, charges);
    };
    const request = {
      run,
      runDir,
      trial,
      trialDir,
      metered: Boolean(budget),
      signal,
      halting: haltingOf(trial),
      begin,
    };
    const result = await gate(trial.task, async () =>
      signal.aborted || request.halting.aborted ? undefined : executor.execute(request),
    );
    if (result) charges?.settle(result);
    if (result?.outcome !== 'cancelled' || signal.aborted) return result;
    // The worker cancelled the trial, not this run, so it runs again without using up a retry.
    abandon(trial, 'its worker stopped it');
    return attempt(trial, trialDir, signal);
  }

  async function runWithRetries(trial: PlannedTrial, signal: AbortSignal): Promise<void> {
    const trialDir = trialDirOf(runDir, keyOf(trial));
    let result = await attempt(trial, trialDir, signal);
    for (let retry = 1; retry <= retries && result?.error && isTransient(result.error) && !halted; retry++) {
      const delayMs = run.mock ? 0 : backOffMs(retry, result);
      for (const observer of observers) observer.trialRetrying?.(trial, result, delayMs);
      const stop = AbortSignal.any([signal, haltingOf(trial)]);
      if (!(await sleep(delayMs, true, { signal: stop }).catch(() => false))) break;
      // A retry that never began leaves the last result in its place.
      result = (await attempt(trial, trialDir, signal)) ?? (isFinished(trialDir) ? readResult(trialDir) : undefined);
    }
    if (!result) {
      cutShort ||= halted !== undefined;
      return abandon(trial);
    }
    started.delete(trial);
    halt(haltDetector.after(trial.task, result));
    const unfinished = ['cancelled', 'error'].includes(result.outcome) || result.healing?.status === 'cancelled';
    cutShort ||= halted !== undefined && unfinished;
    for (const observer of observers) observer.trialFinished?.(trial, result, trialDir);
    const tasks = untilDecided?.add(result);
    if (tasks) for (const observer of observers) observer.runDecided?.(tasks);
  }

  const size = Math.min(options.concurrency, countTrials(plan));
  function* pending(): Generator<PlannedTrial> {
    for (const trial of untilDecided?.trialsOf(plan) ?? trialsOf(plan)) {
      if (done.has(labelOf(trial))) continue;
      cutShort ||= halted !== undefined;
      if (halted) return;
      yield trial;
    }
  }
  await runPool(pending(), { size, signal }, runWithRetries);

  const ids = new Names().add([...run.tasks, ...run.arms].map(({ id }) => id));
  const redactor = new NameKeepingRedactor(context.redactor, runDir, ids);
  await writeRunRecord(runDir, {
    ...run,
    ...untilDecided?.ending,
    finished_at: new Date().toISOString(),
    interrupted: options.signal?.aborted ?? false,
    halted: halted && cutShort ? { ...halted, message: redactor.text(halted.message) } : null,
  });
}
