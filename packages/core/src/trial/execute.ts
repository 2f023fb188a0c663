import { join } from 'node:path';
import { auditReads } from '../audit/audit.js';
import { Witness } from '../audit/witness.js';
import { messageOf } from '../errors.js';
import { Recorder } from '../events/recorder.js';
import { Tally } from '../events/tally.js';
import { grade } from '../grade/grade.js';
import type { Host } from '../host/host.js';
import { broken, CANCELLED, isGraded } from '../launch/ending.js';
import { launchAgent } from '../launch/stage.js';
import { ServerFault } from '../product/server.js';
import { layerPrompt } from '../prompt/layers.js';
import type { RecordedEvent } from '../records/events.js';
import { eventLine, openLog } from '../records/log.js';
import type { TrialError, TrialResult } from '../records/result.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import { recordChanges } from '../workspace/changes.js';
import { prepareWorkspace } from '../workspace/prepare.js';
import { type TrialPlace, withTrial } from './lifecycle.js';
import { beginRecord, type Findings, finishRecord } from './record.js';
import type { Trial } from './trial.js';

export interface TrialOptions extends TrialPlace {
  onEvent?(event: RecordedEvent): void;
}

/**
 * One trial, stage by stage. Whatever happens in it is a recorded outcome.
 * @throws only when the record itself cannot be written
 */
export function executeTrial(host: Host, task: ResolvedTask, options: TrialOptions): Promise<TrialResult> {
  return withTrial(host, task, options, (trial) => runStages(trial, options));
}

async function runStages(trial: Trial, options: TrialOptions): Promise<TrialResult> {
  const { host, task } = trial;
  const prompt = layerPrompt(trial);
  const tally = new Tally(trial.contract, host.pricing, task.agent.model);
  const findings: Findings = { startedAt: new Date(), ending: CANCELLED, tally, durationMs: 0 };
  beginRecord(trial, prompt.text);
  const events = openLog(join(trial.dir, 'events.jsonl'));
  const witness = new Witness(trial);
  const recorder = new Recorder(trial.harness.tools, host.redactor, (event) => {
    events.write(eventLine(event));
    tally.add(event);
    witness.see(event);
    options.onEvent?.(event);
  });

  let blame: TrialError['code'] = 'setup_failed';
  try {
    trial.signal.throwIfAborted();
    const baseline = await prepareWorkspace(trial);
    findings.workspaceCommit = task.workspace.git?.commit;
    blame = 'internal';
    witness.seeSkills();

    trial.signal.throwIfAborted();
    findings.ending = await launchAgent(trial, prompt.text, recorder);
    findings.durationMs = recorder.elapsedMs();
    recorder.finish();
    findings.policy = await auditReads(trial, witness);

    const { changes, omitted } = await recordChanges(
      baseline,
      trial.folders,
      join(trial.dir, 'changes.patch'),
      host.redactor,
    );
    findings.changes = { files: changes.length, omitted };

    if (isGraded(findings.ending)) {
      findings.grade = await grade(trial, { answer: tally.answer, changes });
      const { error } = findings.grade;
      if (error) findings.ending = trial.signal.aborted ? CANCELLED : broken(error);
    }
    if (!findings.grade?.passed) await trial.server?.assertAlive();
  } catch (error) {
    const code = error instanceof ServerFault ? 'server_failed' : blame;
    findings.ending = trial.signal.aborted ? CANCELLED : broken({ code, message: messageOf(error) });
    findings.grade = undefined;
  } finally {
    events.close();
  }

  return finishRecord(trial, prompt, findings);
}
