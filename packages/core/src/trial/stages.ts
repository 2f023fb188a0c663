import { join } from 'node:path';
import { auditReads } from '../audit/audit.js';
import { Witness } from '../audit/witness.js';
import { messageOf } from '../errors.js';
import { Recorder } from '../events/recorder.js';
import { Tally } from '../events/tally.js';
import { type Grade, grade } from '../grade/grade.js';
import { broken, CANCELLED, type Ending, isGraded, withBrokenGrader } from '../launch/ending.js';
import { launchAgent } from '../launch/stage.js';
import { ServerFault } from '../product/server.js';
import type { RecordedEvent } from '../records/events.js';
import { eventLine, openLog } from '../records/log.js';
import type { PolicyRecord } from '../records/policy.js';
import type { TrialError, TrialResult } from '../records/result.js';
import { keepShellOutput } from '../records/shell-outputs.js';
import { recordChanges } from '../workspace/changes.js';
import type { Baseline } from '../workspace/prepare.js';
import type { Trial } from './trial.js';

/** What the stages found. */
export interface Findings {
  startedAt: Date;
  ending: Ending;
  tally: Tally;
  durationMs: number;
  changes?: TrialResult['changes'];
  workspaceCommit?: string;
  policy?: PolicyRecord;
  grade?: Grade;
}

/** What differs between a first attempt and a hop of healing. */
export interface Stages {
  prompt: string;
  /** Work that is `discarded` is audited, and neither recorded nor graded. */
  work: 'first' | 'repair' | 'discarded';
  prepare(): Promise<Baseline>;
  /** The agent has gone, and no grader has come. */
  beforeGrading?(): Promise<void> | undefined;
  onEvent?(event: RecordedEvent): void;
}

export function beginFindings({ contract, host, task }: Trial): Findings {
  const tally = new Tally(contract, host.pricing, task.agent.model);
  return { startedAt: new Date(), ending: CANCELLED, tally, durationMs: 0 };
}

/** One agent's attempt, stage by stage. Whatever happens in it ends up in `findings`. */
export async function runStages(trial: Trial, findings: Findings, stages: Stages): Promise<void> {
  const { host, task, folders } = trial;
  const { tally } = findings;
  const events = openLog(join(trial.dir, 'events.jsonl'));
  const witness = new Witness(trial);
  const unredacted = new Tally(trial.contract, host.pricing, task.agent.model);
  const recorder: Recorder = new Recorder(trial.harness.tools, host.redactor, (event, output) => {
    events.write(eventLine(event));
    keepShellOutput(trial.dir, event, output);
    tally.add(event);
    if (event.type === 'step' || event.type === 'text') unredacted.add(recorder.originals.reveal(event));
    witness.see(event);
    stages.onEvent?.(event);
  });

  let blame: TrialError['code'] = 'setup_failed';
  try {
    trial.signal.throwIfAborted();
    const baseline = await stages.prepare();
    findings.workspaceCommit = task.workspace.git?.commit;
    blame = 'internal';
    witness.seeSkills();

    trial.signal.throwIfAborted();
    findings.ending = await launchAgent(trial, stages.prompt, recorder);
    findings.durationMs = recorder.elapsedMs();
    recorder.finish();
    findings.policy = await auditReads(trial, witness);
    if (stages.work === 'discarded') return;

    const patchFile = join(trial.dir, 'changes.patch');
    const { found, record } = await recordChanges(baseline, folders, patchFile, host.redactor);
    findings.changes = record;
    await stages.beforeGrading?.();

    if (isGraded(findings.ending)) {
      const { skills } = findings.policy;
      findings.grade = await grade(trial, {
        answer: tally.answer,
        unredacted: { answer: unredacted.answer, reveal: recorder.originals.reveal },
        baseline,
        ...found,
        skills,
        repaired: stages.work === 'repair',
      });
      const { error } = findings.grade;
      if (error) findings.ending = trial.signal.aborted ? CANCELLED : withBrokenGrader(findings.ending, error);
    }
    if (!findings.grade?.passed) await trial.server?.assertAlive();
  } catch (error) {
    const code = error instanceof ServerFault ? 'server_failed' : blame;
    findings.ending = trial.signal.aborted ? CANCELLED : broken({ code, message: messageOf(error) });
    findings.grade = withoutVerdict(findings.grade);
  } finally {
    events.close();
  }
}

/** The judge was paid, whatever became of its verdict. */
export function withoutVerdict(grade: Grade | undefined): Grade | undefined {
  return grade && { passed: false, score: null, evaluations: [], snapshot: null, judging: grade.judging };
}
