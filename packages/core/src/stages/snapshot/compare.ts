import { relative } from 'node:path';
import { namedIgnored } from '../../builtin/evaluators/selection.js';
import type { RunContext } from '../../host/run-context.js';
import type { Registry } from '../../plan/registry/registry.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { Redactor } from '../../records/secrets/redactor.js';
import type { FileChange } from '../../spec/spi/evaluator.js';
import type { TrialResult } from '../../spec/stored/result.js';
import type { SnapshotRecord } from '../../spec/stored/snapshot.js';
import type { Environment } from '../../system/processes/program.js';
import type { Trial } from '../context/trial.js';
import { checkStatement } from '../self-report/check.js';
import { contentOf, type SnapshotWork } from './content.js';
import { diffOf } from './diff.js';
import { composeSnapshot, type Snapshot, type SnapshotContent } from './format.js';
import { normalizer, type SnapshotPlaces } from './normalize.js';
import { baselineFile, readSnapshot, saveFirst, trialSnapshotFile, writeSnapshot } from './store.js';

/** The trial that did some work. */
export interface WorkSource {
  trialId: string;
  /** Whether the scripted model drove the agent. False for a harness that cannot be scripted, even in a mock run. */
  scripted: boolean;
}

export function sourceOf({ trial_id, mock, provenance }: TrialResult, { harnesses }: Registry): WorkSource {
  const harness = harnesses.get(provenance.harness);
  return { trialId: trial_id, scripted: mock && (!harness || Boolean(harness.mock ?? harness.mockFor)) };
}

/**
 * Takes the snapshot before any evaluator changes the workspace. Returns a function that compares it once the
 * evaluators have run, or undefined for a task without a snapshot. Both steps throw when they fail.
 */
export async function takeSnapshot(
  trial: Trial,
  run: SnapshotPlaces,
  work: SnapshotWork,
  source: WorkSource = {
    trialId: trial.identity.id,
    scripted: trial.mock && Boolean(trial.harness.mock ?? trial.harness.mockFor),
  },
): Promise<((evaluatorsPassed: boolean) => Promise<SnapshotRecord | null>) | undefined> {
  const { task, env, redactor } = trial;
  if (!task.snapshot) return undefined;
  const commit = (await run.repository(task.dir))?.commit ?? 'none';
  const header = { task: task.id, arm: task.arm, time: new Date().toISOString(), commit };
  const file = baselineFile(task.snapshot, task, source.scripted);
  const changes = [...work.changes, ...ignoredButCovered(work, task.snapshot.files, file)];
  const normalize = normalizer(trial, run, source.trialId);
  const snapshot = composeSnapshot(header, await contentOf(trial, task.snapshot, { ...work, changes }, normalize));
  const baseline = relative(task.dir, file);

  return async (evaluatorsPassed) => {
    trial.signal.throwIfAborted();
    if (!work.repaired) await writeSnapshot(trialSnapshotFile(trial.dir), snapshot);
    let expected = readSnapshot(file);
    if (!expected && isCi(env)) return { status: 'missing', baseline, diff: null };
    if (!expected && evaluatorsPassed && !work.repaired && !trial.replay) {
      // Baselines are not saved into a temporary copy of the task, so `settleSnapshot` saves this one later.
      if (run.taskCopy || saveFirst(file, snapshot)) return { status: 'saved', baseline, diff: null };
      expected = readSnapshot(file);
    }
    return expected ? compared(redactor, baseline, expected, snapshot) : null;
  };
}

/** An ignored file is compared when a pattern names it, or the baseline holds it. */
function ignoredButCovered(
  { ignoredChanges }: SnapshotWork,
  patterns: readonly string[],
  baseline: string,
): FileChange[] {
  if (ignoredChanges.length === 0) return [];
  const named = new Set(patterns.flatMap((pattern) => namedIgnored(ignoredChanges, pattern)));
  const { files = {} }: SnapshotContent = JSON.parse(readSnapshot(baseline)?.body ?? '{}');
  return ignoredChanges.filter((change) => named.has(change) || Object.hasOwn(files, change.path));
}

/**
 * Finishes the comparison for a trial that ran on a copy of its task and found no baseline. The first passing trial to
 * be settled provides the baseline, and a later one that differs from it fails.
 */
export async function settleSnapshot(
  { registry, redactor }: Pick<RunContext, 'registry' | 'redactor'>,
  task: ResolvedTask,
  result: TrialResult,
  trialDir: string,
): Promise<TrialResult> {
  const offered = result.snapshot?.status === 'saved';
  const fellShort = result.outcome === 'failed' || result.outcome === 'timeout';
  if (!task.snapshot || !(offered || (!result.snapshot && fellShort))) return result;
  const snapshot = readSnapshot(trialSnapshotFile(trialDir));
  if (!snapshot) return { ...result, snapshot: null };
  const file = baselineFile(task.snapshot, task, sourceOf(result, registry).scripted);
  if (offered && saveFirst(file, snapshot)) return result;
  const expected = readSnapshot(file);
  if (!expected) return result;
  const record = await compared(redactor, relative(task.dir, file), expected, snapshot);
  if (record.status === 'matched' || result.outcome !== 'passed') return { ...result, snapshot: record };
  const outcome = result.stop_reason === 'timeout' ? 'timeout' : 'failed';
  const failed: TrialResult = { ...result, snapshot: record, outcome };
  return { ...failed, self_report: result.self_report && checkStatement(result.self_report, failed, task.report) };
}

async function compared(
  redactor: Redactor,
  baseline: string,
  expected: Snapshot,
  found: Snapshot,
): Promise<SnapshotRecord> {
  if (expected.body === found.body) return { status: 'matched', baseline, diff: null };
  return { status: 'regressed', baseline, diff: redactor.text(await diffOf(baseline, expected, found)) };
}

export function isCi({ CI = '' }: Environment): boolean {
  return !['', '0', 'false'].includes(CI.toLowerCase());
}
