import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attemptDirsOf } from './attempts.js';
import { sha256 } from './digest.js';
import { type ManualAudit, readAudit, verdictsOf } from './manual-audit.js';
import { type Metrics, metricsSchema, type TrialResult } from './result.js';
import type { RunRecord } from './run.js';
import type { Judged } from './standing.js';
import { readDocument, readResult, type TrialKey, trialDirOf } from './store.js';

/** What one attempt at a trial used. */
export interface AttemptRow extends TrialKey {
  tokens: number | null;
  usage_complete: boolean;
  cost_usd: number | null;
  duration_ms: number;
}

/** What the statistics need of a trial. There is one in memory for each, so it holds no text from the agent. */
export interface TrialRow extends AttemptRow, Judged {
  score: number | null;
  /** The same for trials of the same task, settings and evaluators. */
  version: string;
}

export interface RunRows {
  /** The finished trials. */
  rows: TrialRow[];
  /** The attempts that were set aside. They have cost money, and count toward no rate. */
  attempts: AttemptRow[];
}

export function* trialKeysOf(run: RunRecord): Generator<TrialKey> {
  for (const task of run.tasks) {
    for (const arm of run.arms) {
      for (let trial = 1; trial <= run.trials; trial++) yield { task_id: task.id, arm: arm.id, trial };
    }
  }
}

export function isFinished(trialDir: string): boolean {
  return existsSync(join(trialDir, 'result.json'));
}

/** Read one at a time. */
export function* finishedTrials(runDir: string, run: RunRecord): Generator<{ result: TrialResult; trialDir: string }> {
  for (const key of trialKeysOf(run)) {
    const trialDir = trialDirOf(runDir, key);
    if (isFinished(trialDir)) yield { result: readResult(trialDir), trialDir };
  }
}

export function readRows(runDir: string, run: RunRecord): RunRows {
  const attempts: AttemptRow[] = [];
  for (const key of existsSync(join(runDir, 'attempts')) ? trialKeysOf(run) : []) {
    for (const dir of attemptDirsOf(runDir, key)) {
      const file = join(dir, 'metrics.json');
      if (existsSync(file)) attempts.push(attemptRowOf(key, readDocument(file, metricsSchema)));
    }
  }
  return { rows: Array.from(finishedTrials(runDir, run), ({ result, trialDir }) => rowOf(result, trialDir)), attempts };
}

function attemptRowOf({ task_id, arm, trial }: TrialKey, metrics: Metrics): AttemptRow {
  const { tokens, usage_complete, cost_usd, duration_ms } = metrics;
  return { task_id, arm, trial, tokens: tokens?.total ?? null, usage_complete, cost_usd, duration_ms };
}

/** What `standingOf` needs of a trial. */
export function judged({ outcome, policy }: TrialResult, audit: ManualAudit | null): Judged {
  return { outcome, validity: policy.validity, audit: verdictsOf(audit) };
}

/** The same, with the audit that the trial's folder holds. */
export function readJudged(trialDir: string, result: TrialResult): Judged {
  return judged(result, readAudit(trialDir, result));
}

function rowOf(result: TrialResult, trialDir: string): TrialRow {
  const { score, metrics, provenance } = result;
  const version = sha256(JSON.stringify(Object.entries(provenance.fingerprint).sort())).slice(0, 12);
  return { ...attemptRowOf(result, metrics), ...readJudged(trialDir, result), score, version };
}
