import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprintOf } from '../plan/fingerprint.js';
import type { Registry } from '../plan/registry/registry.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import { finishedTrials } from '../records/store/rows.js';
import { type RunRecord, readRunRecord } from '../records/store/run.js';
import { passes } from '../stages/grade/score.js';
import { sourceOf } from '../stages/snapshot/compare.js';
import { diffOf } from '../stages/snapshot/diff.js';
import type { Snapshot } from '../stages/snapshot/format.js';
import { baselineFile, readSnapshot, trialSnapshotFile, writeSnapshot } from '../stages/snapshot/store.js';
import { BenchError } from '../system/errors.js';
import { namesIn } from '../system/files/paths.js';

export interface RunFolder {
  runDir: string;
  run: RunRecord;
}

export type SnapshotUpdate = { task_id: string; arm: string; run_dir: string } & (
  | { status: 'refused'; reason: string }
  | {
      status: 'saved' | 'updated' | 'unchanged';
      baseline: string;
      /** The trial whose snapshot was taken. */
      trial: number;
      /** The other trials that passed their evaluators, and gave another snapshot. */
      differing_trials: number[];
      diff: string | null;
    }
);

/** The runs of a results folder, newest first. */
export function storedRuns(resultsDir: string): RunFolder[] {
  return namesIn(resultsDir)
    .map((name) => join(resultsDir, name))
    .filter((runDir) => existsSync(join(runDir, 'run.json')))
    .map((runDir) => ({ runDir, run: readRunRecord(runDir) }))
    .sort((one, other) => other.run.started_at.localeCompare(one.run.started_at));
}

/** Makes what a stored run produced the baseline of one task under one arm. */
export async function updateBaseline(
  stored: RunFolder,
  task: ResolvedTask,
  registry: Registry,
): Promise<SnapshotUpdate> {
  const subject = { task_id: task.id, arm: task.arm, run_dir: stored.runDir };
  try {
    if (!task.snapshot) throw new BenchError('the task has no snapshot: give it `snapshot: true`');
    const { chosen, differing } = commonest(await candidatesOf(stored, task));
    const { result, snapshot } = chosen;
    const baseline = baselineFile(task.snapshot, task, sourceOf(result, registry).scripted);
    const old = readSnapshot(baseline);
    const taken = { baseline, trial: result.trial, differing_trials: differing.map((other) => other.result.trial) };
    if (old?.body === snapshot.body) return { ...subject, status: 'unchanged', ...taken, diff: null };
    await writeSnapshot(baseline, snapshot);
    const diff = old ? await diffOf(baseline, old, snapshot) : null;
    return { ...subject, status: old ? 'updated' : 'saved', ...taken, diff };
  } catch (error) {
    if (error instanceof BenchError) return { ...subject, status: 'refused', reason: error.message };
    throw error;
  }
}

async function candidatesOf({ runDir, run }: RunFolder, task: ResolvedTask) {
  const tasks = run.tasks.filter(({ id }) => id === task.id);
  const arms = run.arms.filter(({ id }) => id === task.arm);
  const graded = [...finishedTrials(runDir, { ...run, tasks, arms })].filter(
    ({ result }) => result.evaluations.length > 0,
  );
  const settings = (await fingerprintOf({}, task)).snapshot;
  if (graded.some(({ result }) => result.provenance.fingerprint.snapshot !== settings)) {
    throw new BenchError(`its snapshot settings have changed since the run: first give \`bench regrade ${runDir}\``);
  }
  return graded.flatMap(({ trialDir, result }) => {
    const snapshot = passes(result.evaluations, result.pass_score) && readSnapshot(trialSnapshotFile(trialDir));
    return snapshot ? [{ result, snapshot }] : [];
  });
}

/** Chooses the earliest trial with the most common snapshot. */
function commonest<Item extends { snapshot: Snapshot }>(items: Item[]): { chosen: Item; differing: Item[] } {
  const counts = new Map<string, number>();
  for (const { snapshot } of items) counts.set(snapshot.body, (counts.get(snapshot.body) ?? 0) + 1);
  const countOf = ({ snapshot }: Item): number => counts.get(snapshot.body) ?? 0;
  const [chosen] = items.toSorted((one, other) => countOf(other) - countOf(one));
  if (!chosen) throw new BenchError('no trial of it passed its evaluators in that run');
  return { chosen, differing: items.filter(({ snapshot }) => snapshot.body !== chosen.snapshot.body) };
}
