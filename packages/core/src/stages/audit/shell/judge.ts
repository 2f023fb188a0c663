import { resolve } from 'node:path';
import type { ToolCallRecord } from '../../../spec/stored/events.js';
import { statOf } from '../../../system/files/paths.js';
import type { Audit } from '../reads/calls.js';
import { Findings } from '../reads/findings.js';
import { absolute } from '../reads/links.js';
import { type FileAccess, ReadTracker } from '../reads/tracker.js';
import { Script } from './script.js';

const MAX_CARRIED = 8;
const MAX_STEPS = 500_000;

/** Judges a trial's shell commands, in order. */
export class ShellJudge {
  /** Where earlier commands ended. Some harnesses start the next one there, and some in the workspace. */
  private carried: string[] = [];
  private readonly budget = { steps: MAX_STEPS };

  constructor(private readonly audit: Audit) {
    if (!audit.traced) return;
    // The trace gives the verdict. Commands are followed only for the links they make, which a file tool may use.
    const findings = new Findings(undefined, () => '');
    const tracker = new ReadTracker(audit.trial, audit.tracker.places, findings, audit.tracker.links, 0);
    this.audit = { ...audit, findings, tracker };
  }

  judge(call: ToolCallRecord): void {
    const { findings, trial } = this.audit;
    const { command, cwd } = call.target;
    const unsure = (why: string): void =>
      findings.markUnauditable(`Call ${call.ordinal} (${call.name}) ${why}.`, command);
    if (command === undefined) {
      if (call.status === 'completed' || call.status === 'unresolved') unsure('does not say which command it ran');
      return;
    }
    const refused = call.status === 'refused';
    const access: FileAccess = { by: command, call: call.ordinal, outcome: 'tried', unsure };
    const start = resolve(absolute(trial.folders, cwd ?? '.'));
    const follow = (folders: string[], how: Partial<FileAccess>) =>
      new Script(this.audit, { ...access, ...how }, this.budget).follow(command, folders);
    try {
      if (refused) {
        follow([start], { outcome: 'failed', unsure: () => {} });
        return;
      }
      const ends = [...follow([start], {})];
      if (cwd === undefined && this.carried.length > 0) ends.push(...follow(this.carried, { outcome: 'perhaps' }));
      const elsewhere = [...new Set(ends)].filter((folder) => folder !== trial.folders.workspace && statOf(folder));
      if (cwd === undefined) this.carried = elsewhere.slice(0, MAX_CARRIED);
    } catch {
      if (!refused) unsure('is too involved to follow');
    }
  }
}
