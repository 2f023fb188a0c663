import type { RunRecord, TrialResult } from '@bench/core/records';
import { executeTrial, type Host, removeLeftovers, type TrialListener } from '@bench/core/trial';
import type { PlannedTrial } from './trials.js';

export interface AttemptListener extends Required<TrialListener> {
  /** The attempt began, but will leave no evidence. A reason, if given, is shown to the user. */
  onAbandoned(reason?: string): Promise<void>;
}

/** One attempt at a trial, as the scheduler asks for it. */
export interface Attempt {
  run: RunRecord;
  runDir: string;
  trial: PlannedTrial;
  trialDir: string;
  /** The run has a budget, and this attempt's charges count toward it. */
  metered: boolean;
  /** Cancels this attempt, together with every other attempt of the run. */
  signal: AbortSignal;
  /** Aborted when the run halts: the attempt must not start, but may finish if it is running. */
  halting: AbortSignal;
  /** Call it when the work starts, and again on each restart. It sets aside whatever is in `trialDir`. */
  begin(): AttemptListener;
}

/** Runs attempts, locally or on workers. The scheduler handles retries, halts, the budget and the order of trials. */
export interface Executor {
  /** Leaves the evidence in `trialDir`. Undefined when there is none, and the trial is left for a resumed run. */
  execute(attempt: Attempt): Promise<TrialResult | undefined>;
}

/** Runs attempts in this process. It first removes the folders that a killed run left behind. */
export async function localExecutor(host: Host): Promise<Executor> {
  const stores = new Set(host.tasks.flatMap((task) => task.store_root ?? []));
  for (const folder of [host.workspacesDir, ...stores]) await removeLeftovers(folder);
  return {
    execute({ trial, trialDir, signal, begin }) {
      const { onEvent, onHop, onCharge } = begin();
      return executeTrial(host, trial.task, { number: trial.number, trialDir, signal, onEvent, onHop, onCharge });
    },
  };
}
