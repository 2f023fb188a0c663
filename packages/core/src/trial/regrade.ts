import { join } from 'node:path';
import { messageOf } from '../errors.js';
import { type Grade, grade } from '../grade/grade.js';
import type { Host } from '../host/host.js';
import type { Fingerprint, TrialResult } from '../records/result.js';
import { writeDocument } from '../records/store.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import { containerOf } from '../resolve/sandbox.js';
import { checkStatement } from '../self-report/check.js';
import { sourceOf } from '../snapshot/compare.js';
import { writeReport } from '../trial-report/write.js';
import { recordChanges } from '../workspace/changes.js';
import { prepareWorkspace } from '../workspace/prepare.js';
import { applyPatch, restoreSecrets } from '../workspace/replay.js';
import { changedParts, fingerprintOf, GRADING_PARTS, nameParts } from './fingerprint.js';
import { blameFullDisk } from './full-disk.js';
import { withTrial } from './lifecycle.js';
import type { Trial } from './trial.js';

/** Once one of these has changed, the stored work answers another question. */
const POSED_PARTS = ['prompt', 'input', 'workspace', 'setup', 'profile', 'instructions', 'bundle'];

/** The new result, or why the stored one was left as it was. */
export type Regrading = { result: TrialResult } | { left: string };

/** Whether the agent's work reached the evaluators. */
export function isRegradable({ outcome, error }: TrialResult): boolean {
  return outcome === 'passed' || outcome === 'failed' || error?.code === 'grader_failed';
}

/** Rebuilds the workspace from the stored changes, and grades it with the task's present evaluators. */
export async function regradeTrial(
  host: Host,
  present: ResolvedTask,
  { result: stored, trialDir, signal }: { result: TrialResult; trialDir: string; signal?: AbortSignal },
): Promise<Regrading> {
  if (stored.mock !== Boolean(host.mockLlm)) return { left: 'a scripted trial and a real one cannot be graded alike' };
  const task = atCommit(present, stored.provenance.workspace_commit);
  const fingerprint = await fingerprintOf(host, task);
  if (task.server || task.store_root) return { left: "the state of the task's server or store is not kept" };
  const container = containerOf(task.sandbox);
  if (container?.root || container?.from_image) return { left: 'what the agent changed in its container is not kept' };
  const obstacle = obstacleTo(stored, changedParts(stored.provenance.fingerprint, fingerprint));
  if (obstacle) return { left: obstacle };
  let verdict: Grade;
  try {
    verdict = await withTrial(host, task, { number: stored.trial, trialDir, signal }, (trial) => replay(trial, stored));
  } catch (error) {
    return { left: host.redactor.text(messageOf(error)) };
  }
  const result = withVerdict(stored, verdict, task, fingerprint);
  result.self_report &&= host.redactor.data(checkStatement(result.self_report, result, task.report));
  await writeDocument(join(trialDir, 'result.json'), result);
  await writeReport(trialDir, result);
  return { result };
}

/** The ref may have moved on, as when the mended evaluator was committed. */
function atCommit(task: ResolvedTask, commit: string | null): ResolvedTask {
  const { workspace } = task;
  return workspace.git && commit ? { ...task, workspace: { ...workspace, git: { ...workspace.git, commit } } } : task;
}

function obstacleTo({ changes, stop_reason }: TrialResult, changed: string[]): string | undefined {
  if (!changes) return 'its changes were not recorded';
  if (changes.omitted > 0) return `changes.patch had no room for ${changes.omitted} of its files`;
  const posed = changed.filter((part) => POSED_PARTS.includes(part));
  if (posed.length > 0) return `the task has changed since the agent ran: ${nameParts(posed)}`;
  if (stop_reason === 'stop_early' && changed.includes('evaluation')) {
    return 'the earlier evaluators stopped the agent before it had finished';
  }
  return undefined;
}

async function replay(trial: Trial, stored: TrialResult): Promise<Grade> {
  const { answer, changes: recorded } = stored;
  const { folders, host } = trial;
  const startedAt = new Date();
  const baseline = await prepareWorkspace(trial);
  await applyPatch(trial);
  const { found } = await recordChanges(baseline, folders, join(folders.root, 'replayed.patch'), host.redactor);
  const { changes } = found;
  if (changes.length !== recorded?.files) {
    throw new Error(`changes.patch gives ${changes.length} of the ${recorded?.files} files that the agent changed`);
  }
  restoreSecrets(trial, answer, changes);
  const verdict = await grade(
    trial,
    { answer, baseline, ...found, skills: stored.policy.skills },
    sourceOf(stored, host.registry),
  );
  trial.signal.throwIfAborted();
  const fault =
    verdict.error ?? blameFullDisk(trial, { startedAt, outcome: verdict.passed ? 'passed' : 'failed', error: null });
  if (fault) throw new Error(fault.message);
  return verdict;
}

function withVerdict(stored: TrialResult, verdict: Grade, task: ResolvedTask, now: Fingerprint): TrialResult {
  const {
    outcome,
    error,
    score,
    pass_score,
    evaluations,
    snapshot,
    judging,
    provenance,
    earlier_verdicts = [],
  } = stored;
  const { fingerprint } = provenance;
  const replaced = {
    replaced_at: new Date().toISOString(),
    outcome,
    error,
    score,
    pass_score,
    evaluations,
    snapshot,
    judging,
    fingerprint,
  };
  const parts = [
    ...Object.entries(fingerprint).filter(([part]) => !GRADING_PARTS.includes(part)),
    ...Object.entries(now).filter(([part]) => GRADING_PARTS.includes(part)),
  ];
  return {
    ...stored,
    outcome: verdict.passed ? 'passed' : 'failed',
    stop_reason: error ? 'completed' : stored.stop_reason,
    error: null,
    score: verdict.score,
    pass_score: task.pass_score,
    evaluations: verdict.evaluations,
    snapshot: verdict.snapshot,
    judging: verdict.judging,
    earlier_verdicts: [...earlier_verdicts, replaced],
    provenance: { ...provenance, fingerprint: Object.fromEntries(parts) },
  };
}
