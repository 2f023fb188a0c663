import type { HopKind, RecordedEvent, RunRecord, TrialResult } from '@bench/core/records';
import type { PlannedTrial } from './trials.js';

/** Hears of a run as it goes. A trial is the same object in each call that concerns it. */
export interface RunObserver {
  warning?(message: string): void;
  /** A result from before the run was resumed, which stands. These come before `runStarted`. */
  trialKept?(result: TrialResult, trialDir: string): void;
  runStarted?(run: RunRecord, runDir: string): void;
  trialStarted?(trial: PlannedTrial): void;
  /** It had started on a worker, and is waiting again or is left unrun. With a reason, that is worth telling. */
  trialAbandoned?(trial: PlannedTrial, reason?: string): void;
  trialEvent?(trial: PlannedTrial, event: RecordedEvent): void;
  /** The first attempt did not pass, and a hop begins. Its events do not come to `trialEvent`. */
  trialHealing?(trial: PlannedTrial, hop: number, kind: HopKind): void;
  /** An attempt ended in a transient error, and another follows. */
  trialRetrying?(trial: PlannedTrial, result: TrialResult, delayMs: number): void;
  trialFinished?(trial: PlannedTrial, result: TrialResult, trialDir: string): void;
}
