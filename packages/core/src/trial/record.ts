import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unaudited } from '../audit/audit.js';
import { broken } from '../launch/ending.js';
import type { LayeredPrompt } from '../prompt/layers.js';
import { sha256 } from '../records/digest.js';
import { FORMAT_VERSION } from '../records/format.js';
import type { Outcome, TrialResult } from '../records/result.js';
import { writeDocuments } from '../records/store.js';
import { selfReportOf } from '../self-report/stage.js';
import { writeReport } from '../trial-report/write.js';
import { fingerprintOf } from './fingerprint.js';
import { blameFullDisk } from './full-disk.js';
import { type Findings, withoutVerdict } from './stages.js';
import type { Trial } from './trial.js';

/** Makes the trial's folder, with every file of evidence present however early the trial ends. */
export function beginRecord(trial: Trial, prompt: string): void {
  mkdirSync(trial.dir, { recursive: true });
  rmSync(join(trial.dir, 'result.json'), { force: true });
  writeFileSync(join(trial.dir, 'prompt.md'), trial.host.redactor.text(prompt));
  for (const name of ['stdout.log', 'stderr.log', 'changes.patch']) writeFileSync(join(trial.dir, name), '');
}

export function outcomeOf({ ending, grade }: Findings): Outcome {
  if (ending.error) return 'error';
  if (ending.stop_reason === 'cancelled') return 'cancelled';
  if (grade?.passed) return 'passed';
  return ending.stop_reason === 'timeout' ? 'timeout' : 'failed';
}

/** `result.json` marks the trial as finished, so it follows the evidence. Only the report, which is derived, is later. */
export async function finishRecord(trial: Trial, prompt: LayeredPrompt, found: Findings): Promise<TrialResult> {
  const fault = blameFullDisk(trial, { ...found, outcome: outcomeOf(found), error: found.ending.error });
  const findings = fault ? { ...found, ending: broken(fault), grade: withoutVerdict(found.grade) } : found;
  const { host, task, identity, installation } = trial;
  const { tally, grade } = findings;
  const { stop_reason, stop_details, error } = findings.ending;
  const result: TrialResult = {
    format_version: FORMAT_VERSION,
    trial_id: identity.id,
    task_id: task.id,
    suite: task.suite ?? null,
    arm: task.arm,
    trial: identity.number,
    mock: Boolean(host.mockLlm),
    started_at: findings.startedAt.toISOString(),
    finished_at: new Date().toISOString(),
    outcome: outcomeOf(findings),
    stop_reason,
    ...(stop_details && { stop_details: host.redactor.text(stop_details) }),
    error: error && { ...error, message: host.redactor.text(error.message) },
    score: grade?.score ?? null,
    pass_score: task.pass_score,
    evaluations: grade?.evaluations ?? [],
    snapshot: grade?.snapshot ?? null,
    judging: grade?.judging ?? null,
    answer: tally.answer,
    changes: findings.changes ?? null,
    kept_workspace: host.keepWorkspaces ? trial.folders.workspace : null,
    metrics: tally.metrics(findings.durationMs),
    policy: findings.policy ?? unaudited(trial, 'The trial ended before its reads could be audited.'),
    self_report: null,
    provenance: {
      prompt_sha256: sha256(prompt.text),
      prompt_layers_sha256: prompt.layers,
      bundle_sha256: prompt.bundle,
      fingerprint: await fingerprintOf(host, task),
      repository: await host.repository(task.dir),
      workspace_commit: findings.workspaceCommit ?? null,
      harness: task.agent.harness,
      harness_version: installation?.found ? installation.version : null,
      contract: trial.contract,
      requested_model: host.redactor.data(task.agent.model ?? null),
      model: tally.model ?? null,
      variant: task.agent.variant ?? null,
      sandbox: trial.enclosure.name,
    },
  };
  result.self_report = await selfReportOf(trial, result);
  await writeDocuments([
    { file: join(trial.dir, 'metrics.json'), document: { format_version: FORMAT_VERSION, ...result.metrics } },
    { file: join(trial.dir, 'result.json'), document: result },
  ]);
  await writeReport(trial.dir, result);
  return result;
}
