import { readEvents } from '../../records/store/log.js';
import type { ToolCallRecord } from '../../spec/stored/events.js';
import type { PolicyRecord } from '../../spec/stored/policy.js';
import { messageOf } from '../../system/errors.js';
import { someOf } from '../../system/text/figures.js';
import type { Trial } from '../context/trial.js';
import type { Observation, ObservedRead } from '../observe/observer.js';
import { type Audit, judgeToolCall } from './reads/calls.js';
import { type Exposure, Findings } from './reads/findings.js';
import { Links } from './reads/links.js';
import type { PathLog } from './reads/path-log.js';
import type { Places } from './reads/places.js';
import { ReadTracker } from './reads/tracker.js';
import { isTunnelled, openWayOf } from './ways.js';

const HOSTS_NAMED = 3;
const MODULE = /\.([cm]?[jt]s|py)$/;

function findingsFor({ task, redactor }: Trial, exposure: Exposure): Findings {
  return new Findings(task.profile, (text) => redactor.text(text), exposure);
}

/** The record of a trial whose reads could not be looked at. */
export function unaudited(trial: Trial, reason: string): PolicyRecord {
  const findings = findingsFor(trial, { inView: true });
  findings.markUnauditable(reason);
  return findings.record(trial.task.policy.observe ?? 'events', []);
}

/** Judges what the agent read, while its workspace is as it left it, and before any grader runs. It never throws. */
export async function auditReads(
  trial: Trial,
  places: Places,
  pathLog: PathLog,
  observation?: Observation,
): Promise<PolicyRecord> {
  const { harness, network, installation } = trial;
  const findings = findingsFor(trial, {
    inView: installation !== undefined && places.showsForbidden(trial.sandbox.view()),
    openWay: await openWayOf(trial),
  });
  const reached = isTunnelled(trial) && network.mode === 'closed' ? [] : network.record().reached;
  if (reached.length > 0) {
    findings.markUnauditable(
      `The agent reached ${someOf(reached, HOSTS_NAMED)}, and what it fetched there is not seen.`,
    );
  }
  if (observation?.gap) findings.mayHaveRead(`The record of opened files is incomplete: ${observation.gap}.`);
  try {
    if (installation && !trial.contract.reports_steps) {
      if (!observation) findings.mayHaveRead(`The ${harness.name} harness does not report what its agent reads.`);
      findings.mayHaveFetched(`The ${harness.name} harness does not report what its agent does`);
    }
    const tracker = new ReadTracker(trial, places, findings, new Links(trial.folders, observation?.links));
    const audit: Audit = { trial, pathLog, findings, tracker };
    if (harness.decoder) await judgeEvents(audit, observation !== undefined);
    const isFromCheckout = [...(observation?.given ?? [])].some(
      (file) => MODULE.test(file) && places.isInRepository(file),
    );
    for (const read of observation?.reads ?? [])
      judgeObserved(audit, read, isFromCheckout && !trial.contract.reports_steps);
  } catch (error) {
    findings.markUnauditable(`The audit broke off: ${messageOf(error)}`);
  }
  return findings.record(observation ? 'syscalls' : 'events', pathLog.skills);
}

async function judgeEvents(audit: Audit, isTraced: boolean): Promise<void> {
  const { trial, findings } = audit;
  const unseen = (what: string): void => {
    findings.mayHaveRead(`${what}.`);
    findings.mayHaveFetched(what);
  };
  let delegation: number | undefined;
  let sawSubagent = false;
  for await (const event of readEvents(trial.dir)) {
    sawSubagent ||= event.subagent !== undefined;
    if (event.type === 'unknown') unseen('The harness printed a line that was not understood, which may be a call');
    if (event.type !== 'tool_call') continue;
    if (event.name === 'Agent' && !event.failed) delegation ??= event.ordinal;
    if (event.name === 'Bash' || event.target.command !== undefined) await judgeCommand(audit, event, isTraced);
    else judgeToolCall(audit, event);
  }
  if (delegation !== undefined && !sawSubagent) {
    unseen(`Call ${delegation} (Agent) started a subagent whose calls the harness did not report`);
  }
}

/** A shell command can do anything, whatever its words are. Only a trace tells what it read. */
async function judgeCommand(audit: Audit, call: ToolCallRecord, isTraced: boolean): Promise<void> {
  const { command } = call.target;
  const subject = `Call ${call.ordinal} (${call.name}) ran a command`;
  if (call.status !== 'refused' && (command !== undefined || call.status !== 'error')) {
    if (!isTraced)
      audit.findings.mayHaveRead(`${subject} with something forbidden in view, and no trace of what it opened.`);
    audit.findings.mayHaveFetched(subject);
  }
  if (command === undefined || (isTraced && call.status !== 'refused')) return;
  (await import('./shell/commands.js')).recordNamedReads(audit, call, command);
}

/** @param runsFromCheckout the agent is a program that is kept in the workspace's repository */
function judgeObserved({ tracker, findings }: Audit, read: ObservedRead, runsFromCheckout: boolean): void {
  const { path, kind, succeeded, by } = read;
  // Each program opens dozens of the system's files.
  if (tracker.places.categoryOf(path) === 'outside') return;
  const unsure = (why: string): void => findings.mayHaveRead(`A process ${why}.`);
  // Its own modules cannot be told from the fix.
  const mayBeOwn = runsFromCheckout && tracker.places.isOnlyInCheckout(path);
  tracker.real(
    path,
    { by, call: null, outcome: !succeeded ? 'failed' : mayBeOwn ? 'perhaps' : 'done', unsure },
    kind === 'folder',
  );
}
