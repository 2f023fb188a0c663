import { randomUUID } from 'node:crypto';
import { join, resolve } from 'node:path';
import { messageOf } from '../errors.js';
import { Recorder } from '../events/recorder.js';
import { Tally } from '../events/tally.js';
import { grade } from '../grade/grade.js';
import type { Host } from '../host/host.js';
import { broken, CANCELLED } from '../launch/ending.js';
import { launchAgent } from '../launch/stage.js';
import type { RecordedEvent } from '../records/events.js';
import { eventLine, openLog } from '../records/log.js';
import type { TrialError, TrialResult } from '../records/result.js';
import { harnessOf } from '../registry/registry.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import { recordChanges } from '../workspace/changes.js';
import { nameFolders, removeFolder } from '../workspace/folders.js';
import { prepareWorkspace } from '../workspace/prepare.js';
import { beginRecord, type Findings, finishRecord } from './record.js';
import type { Trial } from './trial.js';

export interface TrialOptions {
  /** Counts from 1. */
  number: number;
  trialDir: string;
  signal?: AbortSignal;
  onEvent?(event: RecordedEvent): void;
}

/**
 * One trial, stage by stage. Whatever happens in it is a recorded outcome.
 * @throws only when the record itself cannot be written
 */
export async function executeTrial(host: Host, task: ResolvedTask, options: TrialOptions): Promise<TrialResult> {
  const trial = await describeTrial(host, task, options);
  const { prompt } = task;
  const tally = new Tally(trial.contract, host.pricing, task.agent.model);
  const findings: Findings = { startedAt: new Date(), ending: CANCELLED, tally, durationMs: 0 };
  beginRecord(trial, prompt);
  const events = openLog(join(trial.dir, 'events.jsonl'));
  const recorder = new Recorder(trial.harness.tools, (event) => {
    events.write(eventLine(event));
    tally.add(event);
    options.onEvent?.(event);
  });

  let blame: TrialError['code'] = 'setup_failed';
  try {
    trial.signal.throwIfAborted();
    const baseline = await prepareWorkspace(task, trial.folders);
    blame = 'internal';

    trial.signal.throwIfAborted();
    findings.ending = await launchAgent(trial, prompt, recorder);
    findings.durationMs = recorder.elapsedMs();
    recorder.finish();

    const changes = await recordChanges(baseline, trial.folders, join(trial.dir, 'changes.patch'));

    if (findings.ending.stop_reason === 'completed') {
      findings.grade = await grade(trial, { answer: tally.answer, changes });
      const { error } = findings.grade;
      if (error) findings.ending = trial.signal.aborted ? CANCELLED : broken(error);
    }
  } catch (error) {
    findings.ending = trial.signal.aborted ? CANCELLED : broken({ code: blame, message: messageOf(error) });
  } finally {
    events.close();
  }

  try {
    return await finishRecord(trial, prompt, findings);
  } finally {
    tearDown(trial);
  }
}

async function describeTrial(host: Host, task: ResolvedTask, options: TrialOptions): Promise<Trial> {
  const harness = harnessOf(host.registry, task);
  const program = harness.program(task.agent, task.dir);
  const id = randomUUID();
  return {
    host,
    task,
    identity: { id, taskId: task.id, arm: task.arm, number: options.number },
    harness,
    contract: harness.contractFor?.(task.agent.options) ?? harness.contract,
    installation: program ? await host.installation(program) : undefined,
    dir: resolve(options.trialDir),
    folders: nameFolders(host.workspacesDir, id),
    signal: options.signal ?? new AbortController().signal,
  };
}

function tearDown({ folders }: Trial): void {
  try {
    removeFolder(folders.root);
  } catch (error) {
    process.emitWarning(`${folders.root} could not be removed: ${messageOf(error)}`);
  }
}
