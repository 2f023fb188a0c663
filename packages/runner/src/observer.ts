import type { HopKind, RecordedEvent, RunRecord, TrialResult } from '@bench/core/records';
import type { PlannedTrial } from './trials.js';

/** Receives a run's progress. Every call about one trial gets the same `PlannedTrial` object. */
export interface RunObserver {
  warning?(message: string): void;
  /** The run keeps this result from before it was resumed, or reuses it. These calls come before `runStarted`. */
  trialKept?(result: TrialResult, trialDir: string): void;
  runStarted?(run: RunRecord, runDir: string): void;
  trialStarted?(trial: PlannedTrial): void;
  /** The trial started on a worker, and is waiting again or left unrun. A reason, if given, is for the user. */
  trialAbandoned?(trial: PlannedTrial, reason?: string): void;
  trialEvent?(trial: PlannedTrial, event: RecordedEvent): void;
  /** The first attempt did not pass, and a healing hop begins. The hop's events do not go to `trialEvent`. */
  trialHealing?(trial: PlannedTrial, hop: number, kind: HopKind): void;
  /** An attempt ended in a transient error, and another follows. */
  trialRetrying?(trial: PlannedTrial, result: TrialResult, delayMs: number): void;
  trialFinished?(trial: PlannedTrial, result: TrialResult, trialDir: string): void;
  /** Under `--until-decided`, so many tasks were enough. Running trials finish, and no other starts. */
  runDecided?(tasks: number): void;
}
