import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Tally } from '../events/tally.js';
import type { Grade } from '../grade/grade.js';
import type { Ending } from '../launch/ending.js';
import { sha256 } from '../records/digest.js';
import { FORMAT_VERSION } from '../records/format.js';
import type { Outcome, TrialResult } from '../records/result.js';
import { writeDocument } from '../records/store.js';
import type { Trial } from './trial.js';

/** What the stages found. */
export interface Findings {
  startedAt: Date;
  ending: Ending;
  tally: Tally;
  durationMs: number;
  grade?: Grade;
}

/** Makes the trial's folder, with every file of evidence present however early the trial ends. */
export function beginRecord(trial: Trial, prompt: string): void {
  mkdirSync(trial.dir, { recursive: true });
  rmSync(join(trial.dir, 'result.json'), { force: true });
  writeFileSync(join(trial.dir, 'prompt.md'), prompt);
  for (const name of ['stdout.log', 'stderr.log', 'changes.patch']) writeFileSync(join(trial.dir, name), '');
}

function outcomeOf({ ending, grade }: Findings): Outcome {
  if (ending.stop_reason !== 'completed') return ending.stop_reason;
  return grade?.passed ? 'passed' : 'failed';
}

/** Writes `result.json` last, since its presence marks the trial as finished. */
export async function finishRecord(trial: Trial, prompt: string, findings: Findings): Promise<TrialResult> {
  const { host, task, identity, installation } = trial;
  const { tally, grade } = findings;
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
    ...findings.ending,
    score: grade?.score ?? null,
    pass_score: task.pass_score,
    evaluations: grade?.evaluations ?? [],
    answer: tally.answer,
    metrics: tally.metrics(findings.durationMs),
    provenance: {
      prompt_sha256: sha256(prompt),
      repository: await host.repository(task.dir),
      harness: task.agent.harness,
      harness_version: installation?.found ? installation.version : null,
      contract: trial.contract,
      requested_model: task.agent.model ?? null,
      model: tally.model ?? null,
      variant: task.agent.variant ?? null,
      sandbox: 'none',
    },
  };
  await writeDocument(join(trial.dir, 'metrics.json'), { format_version: FORMAT_VERSION, ...result.metrics });
  await writeDocument(join(trial.dir, 'result.json'), result);
  return result;
}
