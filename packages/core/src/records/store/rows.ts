import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Fingerprint, type Metrics, metricsSchema, type TrialResult } from '../../spec/stored/result.js';
import type { SnapshotRecord } from '../../spec/stored/snapshot.js';
import { messageOf, orUndefined } from '../../system/errors.js';
import { preview, sha256 } from '../../system/text/digest.js';
import { attemptDirsOf } from './attempts.js';
import { changedParts } from './fingerprints.js';
import { type ManualAudit, readAudit, verdictsOf } from './manual-audit.js';
import type { RunRecord } from './run.js';
import type { Judged } from './standing.js';
import { stateOf } from './state.js';
import { readDocument, readResult, type TrialKey, trialDirOf } from './store.js';
import { healingUsage, judgingUsage, type Usage, userUsage } from './usage.js';

const PROBLEM_LENGTH = 200;

/** What one attempt at a trial used. */
export interface AttemptRow extends TrialKey, Usage {
  duration_ms: number;
  /** What the evaluators' models used, which the agent's figures exclude. Null when no model was called. */
  judging: Usage | null;
  /** What the model that played the user used, which they exclude too. */
  user?: Usage | null;
  healing: (Usage & { hops: number }) | null;
}

/** What the statistics need of a trial. There is one in memory for each, so it holds no text from the agent. */
export interface TrialRow extends AttemptRow, Judged {
  started_at: string;
  finished_at: string;
  score: number | null;
  snapshot: SnapshotRecord['status'] | null;
  /** A hash of the fingerprint: equal for trials with the same task, settings and evaluators. */
  version: string;
  received?: TrialResult['received'];
  reused?: TrialResult['reused'];
  agent: { harness: string; harness_version: string | null; model: string | null };
}

/** A trial whose `result.json` cannot be used. It counts as a trial that has no result. */
export interface DamagedTrial extends TrialKey {
  file: string;
  /** One line, which names the file. */
  problem: string;
}

interface FinishedTrial {
  result: TrialResult;
  trialDir: string;
}

/** What is kept in memory of a trial that has a valid result. */
interface ReadRow<Row> {
  row: Row;
  fingerprint: Fingerprint;
}

/** Reads one trial. Undefined when it has no `result.json`. */
export type RowReader<Row> = (trialDir: string, key: TrialKey) => ReadRow<Row> | DamagedTrial | undefined;

export interface RunRows<Row = TrialRow> {
  /** The finished trials. */
  rows: Row[];
  /** The trials that are under way. Null unless the run is running. */
  running: TrialKey[] | null;
  damaged: DamagedTrial[];
  /** The attempts that were set aside. They have cost money, and count toward no rate. */
  attempts: AttemptRow[];
  /** What was under way on further tasks when the run stopped early. It has cost money, and is in no figure. */
  surplus: AttemptRow[];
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

/** Each trial that has a `result.json`, read one at a time. */
function* storedTrials(runDir: string, run: RunRecord): Generator<FinishedTrial | DamagedTrial> {
  for (const key of trialKeysOf(run)) {
    const trialDir = trialDirOf(runDir, key);
    if (isFinished(trialDir)) yield readTrial(trialDir, key);
  }
}

export function readTrial(trialDir: string, key: TrialKey): FinishedTrial | DamagedTrial {
  const file = join(trialDir, 'result.json');
  const damaged = (why: string): DamagedTrial => ({ ...key, file, problem: `${file} ${preview(why, PROBLEM_LENGTH)}` });
  try {
    const result = readResult(trialDir);
    const { task_id, arm, trial } = result;
    if (task_id === key.task_id && arm === key.arm && trial === key.trial) return { result, trialDir };
    return damaged('holds the result of another trial');
  } catch (error) {
    return damaged(messageOf(error).replace(file, '').replace(/\s+/g, ' ').trim());
  }
}

/** The trials that have a valid result, read one at a time. */
export function* finishedTrials(runDir: string, run: RunRecord): Generator<FinishedTrial> {
  for (const stored of storedTrials(runDir, run)) if ('result' in stored) yield stored;
}

/** The trials that `finishedTrials` passes over because their result is damaged. */
export function* damagedTrials(runDir: string, run: RunRecord): Generator<DamagedTrial> {
  for (const stored of storedTrials(runDir, run)) if ('problem' in stored) yield stored;
}

/** A reader that keeps of each result what `describe` makes of it. */
export function rowReader<Row>(describe: (result: TrialResult, trialDir: string) => Row): RowReader<Row> {
  return (trialDir, key) => {
    const stored = isFinished(trialDir) ? readTrial(trialDir, key) : undefined;
    if (!stored || 'problem' in stored) return stored;
    return { row: describe(stored.result, trialDir), fingerprint: stored.result.provenance.fingerprint };
  };
}

export function readRows(runDir: string, run: RunRecord): RunRows {
  return readRowsWith(rowReader(rowOf), runDir, run);
}

/** All that an attempt used: its agent, and then any judges, user and repairs. */
export function usagesOf(row: AttemptRow): Usage[] {
  return [row, row.judging, row.user, row.healing].flatMap((usage) => usage ?? []);
}

function earlierAttempts(runDir: string, run: RunRecord): AttemptRow[] {
  const attempts: AttemptRow[] = [];
  for (const key of existsSync(join(runDir, 'attempts')) ? trialKeysOf(run) : []) {
    for (const dir of attemptDirsOf(runDir, key)) {
      const file = join(dir, 'metrics.json');
      if (!existsSync(file)) continue;
      // An attempt may have been set aside because its files were damaged. What it used is then unknown.
      const metrics = orUndefined(() => readDocument(file, metricsSchema));
      const result = orUndefined(() => readResult(dir));
      if (!result?.reused) attempts.push(attemptRowOf(key, metrics ?? result?.metrics, result));
    }
  }
  return attempts;
}

export function readRowsWith<Row extends TrialRow>(read: RowReader<Row>, runDir: string, run: RunRecord): RunRows<Row> {
  const rows: Row[] = [];
  const damaged: DamagedTrial[] = [];
  const running: TrialKey[] | null = stateOf(runDir, run) === 'running' ? [] : null;
  const fingerprints = { ...run.fingerprints };
  for (const key of trialKeysOf(run)) {
    const trialDir = trialDirOf(runDir, key);
    const stored = read(trialDir, key);
    if (!stored) {
      if (running && existsSync(trialDir)) running.push(key);
    } else if ('problem' in stored) damaged.push(stored);
    else {
      rows.push(stored.row);
      if (stored.row.score !== null) fingerprints[`${key.task_id}/${key.arm}`] = stored.fingerprint;
    }
  }
  const leftOut = { ...run, tasks: run.until_decided?.left_out ?? [] };
  const surplus = earlierAttempts(runDir, leftOut);
  for (const key of trialKeysOf(leftOut)) {
    const stored = read(trialDirOf(runDir, key), key);
    if (stored && 'row' in stored && !stored.row.reused) surplus.push(stored.row);
  }
  return { rows, running, damaged, attempts: earlierAttempts(runDir, run), surplus, fingerprints };
}

function attemptRowOf({ task_id, arm, trial }: TrialKey, metrics?: Metrics, result?: TrialResult): AttemptRow {
  const hops = result?.healing?.hops ?? [];
  const healed = healingUsage(hops);
  const apart = {
    judging: result ? judgingUsage(result) : null,
    user: result && userUsage(result),
    healing: healed && { ...healed, hops: hops.length },
  };
  const { tokens, usage_complete = false, cost_usd = null, duration_ms = 0 } = metrics ?? {};
  return { task_id, arm, trial, tokens: tokens?.total ?? null, usage_complete, cost_usd, duration_ms, ...apart };
}

/** What `standingOf` needs of a trial. */
export function judged(result: TrialResult, audit: ManualAudit | null): Judged {
  const { outcome, policy, healing, provenance, earlier_verdicts } = result;
  // A regrade does not grade the repair, so a repair counts only while the fingerprint is the one that it passed under.
  const healedUnder = earlier_verdicts?.[0]?.fingerprint ?? provenance.fingerprint;
  const isStillHealed = healing?.status === 'healed' && changedParts(healedUnder, provenance.fingerprint).length === 0;
  return {
    outcome,
    validity: policy.validity,
    audit: verdictsOf(audit),
    repair: isStillHealed ? healing.validity : null,
  };
}

/** Like `judged`, with the audit read from the trial's folder. */
export function readJudged(trialDir: string, result: TrialResult): Judged {
  return judged(result, readAudit(trialDir, result));
}

export function rowOf(result: TrialResult, trialDir: string): TrialRow {
  const { started_at, finished_at, score, metrics, provenance, received, reused } = result;
  const { harness, harness_version } = provenance;
  const agent = { harness, harness_version, model: provenance.requested_model ?? provenance.model };
  const version = sha256(JSON.stringify(Object.entries(provenance.fingerprint).sort())).slice(0, 12);
  const snapshot = result.snapshot?.status ?? null;
  // With spreads, Node 20 gives each row a shape of its own, and every later pass over the rows is several times slower.
  const own = { started_at, finished_at, score, snapshot, version, received, reused, agent };
  return Object.assign(attemptRowOf(result, metrics, result), readJudged(trialDir, result), own);
}
