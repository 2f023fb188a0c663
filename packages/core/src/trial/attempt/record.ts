import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../../host/host.js';
import { fingerprintOf } from '../../plan/fingerprint.js';
import { writeDocuments } from '../../records/store/store.js';
import { writeReport } from '../../records/trial-report/write.js';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import type { TrialResult } from '../../spec/stored/result.js';
import { unaudited } from '../../stages/audit/audit.js';
import type { Trial } from '../../stages/context/trial.js';
import { broken } from '../../stages/launch/ending.js';
import type { LayeredPrompt } from '../../stages/prompt/layers.js';
import { selfReportOf } from '../../stages/self-report/stage.js';
import { sha256 } from '../../system/text/digest.js';
import { fullDiskError } from '../lifecycle/full-disk.js';
import { type Attempt, outcomeOf, storedFieldsOf, withoutVerdict } from './attempt.js';

/** Makes the trial's folder, with every file of evidence present however early the trial ends. */
export function beginRecord(trial: Trial, prompt: string): void {
  mkdirSync(trial.dir, { recursive: true });
  rmSync(join(trial.dir, 'result.json'), { force: true });
  writeFileSync(join(trial.dir, 'prompt.md'), trial.redactor.text(prompt));
  for (const name of ['events.jsonl', 'stdout.log', 'stderr.log', 'changes.patch'])
    writeFileSync(join(trial.dir, name), '');
}

interface TrialStart {
  startedAt: Date;
  prompt: LayeredPrompt;
  /** Whether the workspace could be made. */
  isPrepared: boolean;
}

/** Writes `result.json` after the evidence, since it marks the trial as finished. Only the report follows it. */
export async function finishRecord(
  trial: Trial,
  host: Host,
  assessed: Attempt,
  start: TrialStart,
): Promise<TrialResult> {
  const { task, identity, installation } = trial;
  const { startedAt, prompt } = start;
  const fault = fullDiskError(host, trial, { startedAt, outcome: outcomeOf(assessed), error: assessed.ending.error });
  const attempt = fault ? withoutVerdict(assessed, broken(fault)) : assessed;
  const { stop_details } = attempt.ending;
  const result: TrialResult = {
    format_version: FORMAT_VERSION,
    trial_id: identity.id,
    task_id: task.id,
    suite: task.suite ?? null,
    arm: task.arm,
    trial: identity.number,
    mock: trial.mock,
    started_at: startedAt.toISOString(),
    finished_at: new Date().toISOString(),
    ...storedFieldsOf(trial, attempt),
    ...(stop_details && { stop_details: trial.redactor.text(stop_details) }),
    pass_score: task.pass_score,
    kept_workspace: host.keepWorkspaces ? trial.folders.workspace : null,
    ...(attempt.received && { received: attempt.received }),
    ...(attempt.conversation && { conversation: attempt.conversation }),
    policy: attempt.policy ?? unaudited(trial, 'The trial ended before its reads could be audited.'),
    self_report: null,
    provenance: {
      prompt_sha256: sha256(prompt.text),
      prompt_layers_sha256: prompt.layers,
      bundle_sha256: prompt.bundle,
      fingerprint: await fingerprintOf(host, task),
      repository: await host.repository(task.dir),
      workspace_commit: (start.isPrepared && task.workspace.git?.commit) || null,
      harness: task.agent.harness,
      harness_version: (installation?.found ? installation.version : null) ?? attempt.version ?? null,
      contract: trial.contract,
      requested_model: host.redactor.data(task.agent.model ?? null),
      model: attempt.model ?? null,
      variant: task.agent.variant ?? null,
      sandbox: trial.sandbox.name,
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
