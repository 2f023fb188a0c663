import { join } from 'node:path';
import type { Host } from '../../host/host.js';
import { fingerprintOf } from '../../plan/fingerprint.js';
import { hasGradedSteps } from '../../plan/settings/conversation.js';
import { findContents, MissingContents } from '../../plan/settings/git-contents.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { containerOf } from '../../plan/settings/sandbox.js';
import { changedParts, GRADING_PARTS, nameParts, partOf } from '../../records/store/fingerprints.js';
import { writeDocument } from '../../records/store/store.js';
import { writeReport } from '../../records/trial-report/write.js';
import type { Fingerprint, TrialResult } from '../../spec/stored/result.js';
import { earlierVerdictSchema } from '../../spec/stored/result.js';
import type { Trial } from '../../stages/context/trial.js';
import { type Grade, grade } from '../../stages/grade/grade.js';
import { checkStatement } from '../../stages/self-report/check.js';
import { sourceOf } from '../../stages/snapshot/compare.js';
import { rebuildWorkspace } from '../../stages/workspace/replay.js';
import { messageOf } from '../../system/errors.js';
import { controlsFor } from '../controls/controls.js';
import { fullDiskError } from '../lifecycle/full-disk.js';
import { withTrial } from '../lifecycle/lifecycle.js';
import { preparedFor } from '../prepare/prepared.js';
import { whyUnreliable } from './reliability.js';

/** What the agent was given. If one of these has changed, the stored work was done for a different task. */
const AGENT_FACING_PARTS = [
  'prompt',
  'arm_prompt',
  'follow_ups',
  'user',
  'input',
  'workspace',
  'arm_files',
  'setup',
  'profile',
  'instructions',
  'bundle',
];

/** The new result, or why the stored one was left as it was. */
export type Regrading = { result: TrialResult } | { left: string };

/** Whether the agent's work is there to be graded. */
export function isRegradable({ outcome, error, changes }: TrialResult): boolean {
  if (outcome === 'timeout') return changes !== null;
  return outcome === 'passed' || outcome === 'failed' || error?.code === 'grader_failed';
}

/** Rebuilds the workspace from the stored changes, and grades it with the task's present evaluators. */
export async function regradeTrial(
  host: Host,
  present: ResolvedTask,
  { result: stored, trialDir, signal }: { result: TrialResult; trialDir: string; signal?: AbortSignal },
): Promise<Regrading> {
  if (stored.mock !== Boolean(host.mockLlm)) return { left: 'a scripted trial and a real one cannot be graded alike' };
  if (stored.replay) return { left: 'it is a replay: regrade the run that it plays, or replay that again' };
  let result: TrialResult;
  try {
    const task = onItsNetwork(atCommit(present, stored.provenance.workspace_commit), stored);
    const fingerprint = await fingerprintOf(host, task);
    const changed = changedParts(stored.provenance.fingerprint, fingerprint);
    const obstacle = obstacleTo(task, stored, changed);
    if (obstacle) return { left: obstacle };
    const place = { number: stored.trial, trialDir, signal };
    const verdict = await withTrial(host, task, place, (trial) => gradeAgain(host, trial, stored, changed));
    result = withVerdict(stored, verdict, task, fingerprint);
  } catch (error) {
    const fix = error instanceof MissingContents ? `: ${error.fix}` : '';
    return { left: host.redactor.text(messageOf(error) + fix) };
  }
  result.self_report &&= host.redactor.data(checkStatement(result.self_report, result, present.report));
  await writeDocument(join(trialDir, 'result.json'), result);
  await writeReport(trialDir, result);
  return { result };
}

/** A task that sets no network is graded on the one that the trial had, which in release 1 was open. */
function onItsNetwork(task: ResolvedTask, { network }: TrialResult): ResolvedTask {
  if (!task.network.isDefault) return task;
  return { ...task, network: { mode: network?.mode ?? 'open', allow: network?.allow, isDefault: true } };
}

/** Pins the task to the trial's commit. The ref may have moved, as when a fixed evaluator was committed. */
function atCommit(task: ResolvedTask, commit: string | null): ResolvedTask {
  const { workspace } = task;
  const { git } = workspace;
  if (!git || !commit || commit === git.commit) return task;
  return {
    ...task,
    workspace: { ...workspace, git: { ...git, commit, ...findContents(git.repo, git.gitDir, commit) } },
  };
}

function obstacleTo(task: ResolvedTask, { stop_reason }: TrialResult, changed: readonly string[]): string | undefined {
  if (task.server || task.store_root) return "the state of the task's server or store is not kept";
  if (hasGradedSteps(task)) return 'the workspace as each follow-up graded it is not kept';
  const container = containerOf(task.sandbox);
  if (container?.root || container?.from_image) return 'what the agent changed in its container is not kept';
  const agentFacing = changed.filter((part) => AGENT_FACING_PARTS.includes(part));
  if (agentFacing.length > 0) return `the task has changed since the agent ran: ${nameParts(agentFacing)}`;
  if (stop_reason === 'stop_early' && changed.includes('evaluation')) {
    return 'the earlier evaluators stopped the agent before it had finished';
  }
  return undefined;
}

/** @throws when it has no verdict that can be believed */
async function gradeAgain(host: Host, trial: Trial, stored: TrialResult, changed: readonly string[]): Promise<Grade> {
  const { task } = trial;
  const startedAt = new Date();
  const { baseline, found, gaps } = await rebuildWorkspace(trial, stored, await preparedFor(host, task, trial.signal));
  // Before any grading, since that may save a baseline.
  const inSnapshot = task.snapshot?.files.length && gaps.find(({ inFiles }) => inFiles);
  if (inSnapshot) throw new Error(`${inSnapshot.reason}, which the snapshot may cover`);
  const verdict = await grade(
    trial,
    host,
    { answer: stored.answer, baseline, ...found, skills: stored.policy.skills },
    { controls: controlsFor(host, trial), source: sourceOf(stored, host.registry) },
  );
  trial.signal.throwIfAborted();
  const fault =
    verdict.error ??
    fullDiskError(host, trial, { startedAt, outcome: verdict.passed ? 'passed' : 'failed', error: null });
  if (fault) throw new Error(fault.message);
  const sameGrading = !changed.includes('evaluation') && !changed.includes('hidden');
  const secretInAnswer = host.redactor.restore(stored.answer, task.agent.env ?? []) !== stored.answer;
  const reason = whyUnreliable(task.evaluation, verdict.evaluations, { stored, gaps, sameGrading, secretInAnswer });
  if (reason) throw new Error(reason);
  return verdict;
}

function withVerdict(stored: TrialResult, verdict: Grade, task: ResolvedTask, now: Fingerprint): TrialResult {
  const { provenance, earlier_verdicts = [] } = stored;
  const { fingerprint } = provenance;
  const replaced = earlierVerdictSchema.parse({ ...stored, fingerprint, replaced_at: new Date().toISOString() });
  const parts = [
    ...Object.entries(fingerprint).filter(([key]) => !GRADING_PARTS.includes(partOf(key))),
    ...Object.entries(now).filter(([key]) => GRADING_PARTS.includes(partOf(key))),
  ];
  return {
    ...stored,
    outcome: verdict.passed ? 'passed' : stored.stop_reason === 'timeout' ? 'timeout' : 'failed',
    // Release 1 stored `error` when a grader broke, in place of the agent's own reason.
    stop_reason: stored.stop_reason === 'error' ? 'completed' : stored.stop_reason,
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
