import type { RunRecord, TrialResult } from '@bench/core/records';
import { executeTrial, type Host, removeLeftovers, type TrialListener } from '@bench/core/trial';
import type { PlannedTrial } from './trials.js';

export interface AttemptListener extends Required<TrialListener> {
  /** What was begun will leave no evidence. With a reason, that is worth telling. */
  onAbandoned(reason?: string): Promise<void>;
}

/** One attempt at a trial, as the scheduler asks for it. */
export interface Attempt {
  run: RunRecord;
  runDir: string;
  trial: PlannedTrial;
  trialDir: string;
  /** The run has a budget, which its charges count toward. */
  metered: boolean;
  /** Cancels it, with every other attempt of the run. */
  signal: AbortSignal;
  /** It is not to begin any more. */
  halting: AbortSignal;
  /** To be called as the work begins, and again if it begins anew. It clears `trialDir`. */
  begin(): AttemptListener;
}

/** Who executes attempts. Retries, halts, the budget and the order of trials are the scheduler's, whoever it is. */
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
