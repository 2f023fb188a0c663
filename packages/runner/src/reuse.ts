// Takes trials from earlier runs. Nothing here looks at whether a trial passed, so reuse cannot pick the passes.
import { constants, cpSync, existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { fingerprintOf, type Plan, type ResolvedTask } from '@bench/core/plan';
import {
  auditFileOf,
  type Fingerprint,
  type RunRecord,
  readResult,
  readRunRecord,
  setAside,
  stateOf,
  type TrialResult,
  trialDirOf,
  writeDocument,
  writeReport,
} from '@bench/core/records';
import { orUndefined, removeFolder } from '@bench/core/system';
import type { RunContext, RunFolder } from '@bench/core/trial';
import { isKeptOnResume } from './survey.js';
import { keyOf, labelOf, type PlannedTrial } from './trials.js';

export interface ReuseSource {
  resultsDir: string;
  /** As `run.json` has it. */
  judge: string | undefined;
  /** Whether the task would now run on this version of its harness. */
  runsOn(task: ResolvedTask, version: string | null): Promise<boolean>;
}

/** An earlier trial, and the planned one that it stands in for. */
export interface Reusable {
  trial: PlannedTrial;
  dir: string;
  origin: NonNullable<TrialResult['reused']>;
}

/** The `trial_id` of each result that a run has already, by its label. */
export type KeptTrials = ReadonlyMap<string, string>;

/** For each planned trial that is not kept, an earlier one if there is any: from the newest run, in the order of its numbers. */
export async function findReusable(
  plan: Plan,
  context: RunContext,
  source: ReuseSource,
  kept: KeptTrials,
): Promise<Reusable[]> {
  const runs = earlierRuns(source.resultsDir, Boolean(context.mockLlm));
  const used = new Set(kept.values());
  const found: Reusable[] = [];
  for (const task of plan.tasks) {
    const numbers = Array.from({ length: plan.trials }, (_, index) => index + 1);
    const wanted = numbers.map((number) => ({ task, number })).filter((trial) => !kept.has(labelOf(trial)));
    // A snapshot's verdict depends on its baseline, which the fingerprint does not cover.
    if (wanted.length === 0 || task.snapshot) continue;
    const fingerprint = await fingerprintOf(context, task);
    for (const { result, dir, run } of distinct(trialsLike(task, fingerprint, plan.arms, runs))) {
      const [trial] = wanted;
      if (!trial || used.has(result.trial_id) || !isKeptOnResume(result, dir)) continue;
      if (result.judging && run.judge !== source.judge) continue;
      if (!(await source.runsOn(task, result.provenance.harness_version))) continue;
      used.add(result.trial_id);
      found.push({ trial, dir, origin: result.reused ?? { run_id: run.run_id, arm: result.arm } });
      wanted.shift();
    }
  }
  return found;
}

/** Newest first. The finished trials of a running run are the quick ones, and so no fair sample. */
function earlierRuns(resultsDir: string, mock: boolean): RunFolder[] {
  return (existsSync(resultsDir) ? readdirSync(resultsDir) : [])
    .map((name) => join(resultsDir, name))
    .flatMap((runDir) => orUndefined(() => ({ runDir, run: readRunRecord(runDir) })) ?? [])
    .filter(({ run, runDir }) => run.mock === mock && !run.replay_of && stateOf(runDir, run) !== 'running')
    .sort((a, b) => b.run.started_at.localeCompare(a.run.started_at));
}

interface Candidate {
  result: TrialResult;
  dir: string;
  run: RunRecord;
}

function* trialsLike(
  task: ResolvedTask,
  fingerprint: Fingerprint,
  arms: string[],
  runs: RunFolder[],
): Generator<Candidate> {
  for (const { run, runDir } of runs) {
    for (const { id: arm } of run.arms.filter(({ id }) => id === task.arm || !arms.includes(id))) {
      for (let trial = 1; trial <= run.trials && `${task.id}/${arm}` in run.fingerprints; trial++) {
        const dir = trialDirOf(runDir, { task_id: task.id, arm, trial });
        const result = orUndefined(() => readResult(dir));
        // Release 1 recorded no network: its agents had an open one, and were graded otherwise.
        if (!result?.network || !isDeepStrictEqual(result.provenance.fingerprint, fingerprint)) continue;
        // An arm is renamed when a second one is added. But an agent of the user's own is told its arm, and may act on it.
        if (arm === task.arm || result.provenance.harness_version !== null) yield { result, dir, run };
      }
    }
  }
}

/** Each trial once, though several runs may hold a copy. The copy with the latest audit has the last word. */
function distinct(candidates: Iterable<Candidate>): Iterable<Candidate> {
  const auditedAt = ({ dir }: Candidate): number => statSync(auditFileOf(dir), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const byId = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const known = byId.get(candidate.result.trial_id);
    if (!known || auditedAt(candidate) > auditedAt(known)) byId.set(candidate.result.trial_id, candidate);
  }
  return byId.values();
}

/** Copies the whole evidence, so that the run stands on its own. The folder appears at once, or not at all. */
export async function copyReusable(runDir: string, { trial, dir, origin }: Reusable): Promise<TrialResult> {
  const key = keyOf(trial);
  const [copy, trialDir] = [join(runDir, '.reusing'), trialDirOf(runDir, key)];
  removeFolder(copy);
  cpSync(dir, copy, {
    recursive: true,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  });
  const result = { ...readResult(copy), ...key, suite: trial.task.suite ?? null, reused: origin };
  await writeDocument(join(copy, 'result.json'), result);
  await writeReport(copy, result);
  setAside(runDir, key);
  mkdirSync(dirname(trialDir), { recursive: true });
  renameSync(copy, trialDir);
  return result;
}
