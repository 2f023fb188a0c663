import { readEvents } from '../../records/store/log.js';
import type { PolicyRecord } from '../../spec/stored/policy.js';
import { messageOf } from '../../system/errors.js';
import type { Trial } from '../context/trial.js';
import type { Observation, ObservedRead } from '../observe/observer.js';
import { type Audit, judgeToolCall } from './reads/calls.js';
import { Findings } from './reads/findings.js';
import type { PathLog } from './reads/path-log.js';
import { Places, type RunPlaces } from './reads/places.js';
import { ReadTracker } from './reads/tracker.js';
import type { ShellJudge } from './shell/judge.js';

function findingsFor({ task, redactor }: Trial): Findings {
  return new Findings(task.profile, (text) => redactor.text(text));
}

/** The record of a trial whose reads could not be looked at. */
export function unaudited(trial: Trial, reason: string): PolicyRecord {
  const findings = findingsFor(trial);
  findings.markUnauditable(reason);
  return findings.record(trial.task.policy.observe, []);
}

/** Judges what the agent read, while its workspace is as it left it. It never throws. */
export async function auditReads(
  trial: Trial,
  run: RunPlaces,
  pathLog: PathLog,
  observation?: Observation,
): Promise<PolicyRecord> {
  const findings = findingsFor(trial);
  const observed = observation?.reads;
  if (observation?.gap) findings.markUnauditable(`The record of opened files is incomplete: ${observation.gap}.`);
  try {
    if (!observed && !trial.contract.reports_steps && trial.installation) {
      findings.markUnauditable(`The ${trial.harness.name} harness does not report what its agent reads.`);
    }
    if (observed || trial.harness.decoder) {
      const tracker = new ReadTracker(trial, new Places(trial, run), findings);
      const audit: Audit = { trial, pathLog, findings, tracker, traced: Boolean(observed) };
      await judgeEvents(audit);
      for (const read of observed ?? []) judgeObserved(audit, read);
    }
  } catch (error) {
    findings.markUnauditable(`The audit broke off: ${messageOf(error)}`);
  }
  return findings.record(observed ? 'syscalls' : 'events', pathLog.skills);
}

async function judgeEvents(audit: Audit): Promise<void> {
  const { trial, findings } = audit;
  let shell: ShellJudge | undefined;
  let delegation: number | undefined;
  let sawSubagent = false;
  for await (const event of readEvents(trial.dir)) {
    sawSubagent ||= event.subagent !== undefined;
    if (event.type === 'unknown')
      findings.markUnauditable('The harness printed a line that was not understood, and may be a call.');
    if (event.type !== 'tool_call') continue;
    if (event.name === 'Agent' && !event.failed) delegation ??= event.ordinal;
    if (event.name === 'Bash' || event.target.command !== undefined) {
      shell ??= new (await import('./shell/judge.js')).ShellJudge(audit);
      shell.judge(event);
    } else {
      judgeToolCall(audit, event);
    }
  }
  if (delegation !== undefined && !sawSubagent) {
    findings.markUnauditable(`Call ${delegation} (Agent) started a subagent whose calls the harness did not report.`);
  }
}

function judgeObserved({ tracker, findings }: Audit, { path, kind, succeeded, by }: ObservedRead): void {
  // Each program opens dozens of the system's files.
  if (tracker.places.categoryOf(path) === 'outside') return;
  const unsure = (why: string): void => findings.markUnauditable(`A process ${why}.`);
  tracker.real(path, { by, call: null, outcome: succeeded ? 'done' : 'failed', unsure }, kind === 'folder');
}
