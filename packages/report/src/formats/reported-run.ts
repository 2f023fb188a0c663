import {
  attemptDirsOf,
  finishedTrials,
  type Judged,
  type Outcome,
  readJudged,
  type Standing,
  standingOf,
  type TrialKey,
  type TrialResult,
  trialDirOf,
  type Validity,
  validityOf,
} from '@bench/core/records';
import { preview } from '@bench/core/system';
import { readExperiments, summarizeExperiment } from '../experiments.js';
import type { Summary } from '../summary.js';

const DETAILS_LENGTH = 2000;

export interface ReportedTrial extends TrialKey {
  run_id: string;
  suite: string | null;
  counts_as: Standing;
  /** The evaluators' verdict on the first attempt, before any audit. */
  outcome: Outcome;
  validity: Validity;
  audited: boolean;
  score: number | null;
  harness: string;
  model: string | null;
  duration_ms: number;
  tokens: number | null;
  cost_usd: number | null;
  usage_complete: boolean;
  /** Why it did not pass, on one line. */
  reason: string;
  /** The start of its error, of each failed evaluator's output and of its snapshot's diff. */
  details: string;
  trial_dir: string;
  /** How many attempts at it came before this one. */
  earlier_attempts: number;
  finished_at: string;
  /** The run in which it first ran. Null unless it was reused. */
  reused_from: string | null;
}

export interface ReportedRun extends Summary {
  /** Several when shards were summed up. */
  run_ids: string[];
  started_at: string;
  /** For each task under each arm. */
  planned_trials: number;
  /** Those that finished. */
  trials: ReportedTrial[];
  running_trials: (TrialKey & { trial_dir: string })[];
}

/** Why a trial did not pass, in the words that the run itself printed. */
type Explain = (result: TrialResult, row: Judged) => string;

/** Reads the trials, not `summary.json`, so an audit or a regrade shows, and a killed run has a report too. */
export function readReportedRuns(runDirs: readonly string[], explain: Explain): ReportedRun[] {
  return readExperiments(runDirs).map((experiment) => ({
    ...summarizeExperiment(experiment),
    run_ids: experiment.parts.map(({ run }) => run.run_id),
    started_at: experiment.run.started_at,
    planned_trials: experiment.run.trials,
    running_trials: experiment.parts.flatMap(({ dir, running }) =>
      (running ?? []).map((key) => ({ ...key, trial_dir: trialDirOf(dir, key) })),
    ),
    trials: experiment.parts.flatMap(({ dir, run }) =>
      Array.from(finishedTrials(dir, run), ({ result, trialDir }) => ({
        run_id: run.run_id,
        ...reported(result, trialDir, explain),
        earlier_attempts: attemptDirsOf(dir, result).length,
      })),
    ),
  }));
}

function reported(
  result: TrialResult,
  trialDir: string,
  explain: Explain,
): Omit<ReportedTrial, 'run_id' | 'earlier_attempts'> {
  const { task_id, suite, arm, trial, outcome, score, metrics, provenance } = result;
  const row = readJudged(trialDir, result);
  const standing = standingOf(row);
  return {
    task_id,
    suite,
    arm,
    trial,
    counts_as: standing,
    outcome,
    validity: validityOf(row),
    audited: row.audit !== null,
    score,
    harness: provenance.harness,
    model: provenance.model ?? provenance.requested_model,
    duration_ms: metrics.duration_ms,
    tokens: metrics.tokens?.total ?? null,
    cost_usd: metrics.cost_usd,
    usage_complete: metrics.usage_complete,
    reason: explain(result, row),
    details: standing === 'passed' ? '' : detailsOf(result),
    trial_dir: trialDir,
    finished_at: result.finished_at,
    reused_from: result.reused?.run_id ?? null,
  };
}

function detailsOf({ error, evaluations, snapshot }: TrialResult): string {
  const failed = evaluations.filter(({ passed }) => !passed).map(({ name, details }) => `${name}: ${details}`);
  return [error?.message, ...failed, snapshot?.diff]
    .flatMap((text) => text || [])
    .map((text) => (text.length > DETAILS_LENGTH ? `${preview(text, DETAILS_LENGTH)}…` : text.trimEnd()))
    .join('\n');
}
