import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { attemptDirsOf } from './attempts.js';
import { sha256 } from './digest.js';
import { type ManualAudit, readAudit, verdictsOf } from './manual-audit.js';
import { type Metrics, metricsSchema, type TrialResult } from './result.js';
import type { RunRecord } from './run.js';
import type { SnapshotRecord } from './snapshot.js';
import type { Judged } from './standing.js';
import { readDocument, readResult, type TrialKey, trialDirOf } from './store.js';
import { healingUsage, judgingUsage, type Usage } from './usage.js';

export type { Usage };

/** What one attempt at a trial used. */
export interface AttemptRow extends TrialKey, Usage {
  duration_ms: number;
  /** Apart from the agent's figures, and null when there was none. */
  judging: Usage | null;
  healing: (Usage & { hops: number }) | null;
}

/** What the statistics need of a trial. There is one in memory for each, so it holds no text from the agent. */
export interface TrialRow extends AttemptRow, Judged {
  score: number | null;
  snapshot: SnapshotRecord['status'] | null;
  /** The same for trials of the same task, settings and evaluators. */
  version: string;
}

interface RunRows {
  /** The finished trials. */
  rows: TrialRow[];
  /** The attempts that were set aside. They have cost money, and count toward no rate. */
  attempts: AttemptRow[];
  /** By `TASK/ARM`, as graded. After a regrade they differ from the planned ones in `run.json`. */
  fingerprints: RunRecord['fingerprints'];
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
      if (existsSync(file)) attempts.push(attemptRowOf(key, readDocument(file, metricsSchema), soundResult(dir)));
    }
  }
  const rows: TrialRow[] = [];
  const fingerprints = { ...run.fingerprints };
  for (const { result, trialDir } of finishedTrials(runDir, run)) {
    rows.push(rowOf(result, trialDir));
    const { task_id, arm, outcome, provenance } = result;
    if (outcome === 'passed' || outcome === 'failed') fingerprints[`${task_id}/${arm}`] = provenance.fingerprint;
  }
  return { rows, attempts, fingerprints };
}

/** An attempt may have been set aside because its result was missing or damaged. */
function soundResult(dir: string): TrialResult | undefined {
  try {
    return readResult(dir);
  } catch {
    return undefined;
  }
}

function attemptRowOf({ task_id, arm, trial }: TrialKey, metrics: Metrics, result?: TrialResult): AttemptRow {
  const hops = result?.healing?.hops ?? [];
  const healed = healingUsage(hops);
  const apart = { judging: result ? judgingUsage(result) : null, healing: healed && { ...healed, hops: hops.length } };
  const { tokens, usage_complete, cost_usd, duration_ms } = metrics;
  return { task_id, arm, trial, tokens: tokens?.total ?? null, usage_complete, cost_usd, duration_ms, ...apart };
}

/** What `standingOf` needs of a trial. */
export function judged(result: TrialResult, audit: ManualAudit | null): Judged {
  const { outcome, policy, healing, provenance, earlier_verdicts } = result;
  // A regrade leaves the repair out, so its pass says nothing of other evaluators than those it met.
  const met = earlier_verdicts?.[0]?.fingerprint ?? provenance.fingerprint;
  const stands = healing?.status === 'healed' && isDeepStrictEqual(met, provenance.fingerprint);
  return { outcome, validity: policy.validity, audit: verdictsOf(audit), repair: stands ? healing.validity : null };
}

/** The same, with the audit that the trial's folder holds. */
export function readJudged(trialDir: string, result: TrialResult): Judged {
  return judged(result, readAudit(trialDir, result));
}

function rowOf(result: TrialResult, trialDir: string): TrialRow {
  const { score, metrics, provenance } = result;
  const version = sha256(JSON.stringify(Object.entries(provenance.fingerprint).sort())).slice(0, 12);
  const snapshot = result.snapshot?.status ?? null;
  return { ...attemptRowOf(result, metrics, result), ...readJudged(trialDir, result), score, snapshot, version };
}
