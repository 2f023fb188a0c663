import { messageOf } from '../errors.js';
import { type ObservedRead, observationGap, observedReads } from '../observe/reads.js';
import { readEvents } from '../records/log.js';
import type { PolicyRecord } from '../records/policy.js';
import type { Trial } from '../trial/trial.js';
import { type Audit, judgeToolCall } from './calls.js';
import { Ledger } from './ledger.js';
import { Reach } from './reach.js';
import type { ShellJudge } from './shell/judge.js';
import type { Witness } from './witness.js';

function ledgerFor({ task, host }: Trial): Ledger {
  return new Ledger(task.profile, (text) => host.redactor.text(text));
}

/** The record of a trial whose reads could not be looked at. */
export function unaudited(trial: Trial, reason: string): PolicyRecord {
  const ledger = ledgerFor(trial);
  ledger.doubt(reason);
  return ledger.record(trial.task.policy.observe, []);
}

/** Judges what the agent read, while its workspace is as it left it. It never throws. */
export async function auditReads(trial: Trial, witness: Witness): Promise<PolicyRecord> {
  const ledger = ledgerFor(trial);
  let observed: ObservedRead[] | undefined;
  try {
    observed = await observedReads(trial);
    const gap = observationGap(trial);
    if (gap) ledger.doubt(`The record of opened files is incomplete: ${gap}.`);
  } catch (error) {
    ledger.doubt(`The record of opened files could not be read: ${messageOf(error)}`);
  }
  try {
    if (!observed && !trial.contract.reports_steps && trial.installation) {
      ledger.doubt(`The ${trial.harness.name} harness does not report what its agent reads.`);
    }
    if (observed || trial.harness.decoder) {
      const audit: Audit = { trial, witness, ledger, reach: new Reach(trial, ledger), traced: Boolean(observed) };
      await judgeEvents(audit);
      for (const read of observed ?? []) judgeObserved(audit, read);
    }
  } catch (error) {
    ledger.doubt(`The audit broke off: ${messageOf(error)}`);
  }
  return ledger.record(observed ? 'syscalls' : 'events', witness.skills);
}

async function judgeEvents(audit: Audit): Promise<void> {
  const { trial, ledger } = audit;
  let shell: ShellJudge | undefined;
  let delegation: number | undefined;
  let sawSubagent = false;
  for await (const event of readEvents(trial.dir)) {
    sawSubagent ||= event.subagent !== undefined;
    if (event.type === 'unknown')
      ledger.doubt('The harness printed a line that was not understood, and may be a call.');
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
    ledger.doubt(`Call ${delegation} (Agent) started a subagent whose calls the harness did not report.`);
  }
}

function judgeObserved({ reach, ledger }: Audit, { path, kind, succeeded, by }: ObservedRead): void {
  // Each program opens dozens of the system's files.
  if (reach.places.categoryOf(path) === 'outside') return;
  const unsure = (why: string): void => ledger.doubt(`A process ${why}.`);
  reach.real(path, { by, call: null, outcome: succeeded ? 'done' : 'failed', unsure }, kind === 'folder');
}
