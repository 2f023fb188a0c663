import { counted } from '@bench/core/figures';
import { type Outcome, readJudged, standingOf, type TrialKey, type TrialResult } from '@bench/core/records';
import type { Regrading } from '@bench/core/trial';
import { oneLine } from '../../terminal/format.js';
import { type Colors, stderr } from '../../terminal/output.js';

interface RegradeReport {
  regraded: number;
  changed: (TrialKey & { from: Outcome; to: Outcome })[];
  left: (TrialKey & { reason: string })[];
}

/** A line on stderr for each trial whose verdict changes or cannot be renewed, and the count of them all. */
export class RegradeLog {
  readonly report: RegradeReport = { regraded: 0, changed: [], left: [] };

  add({ task_id, arm, trial, outcome: from }: TrialResult, regrading: Regrading, trialDir: string): void {
    const label = `${task_id}/${arm}/${trial}`;
    if ('left' in regrading) {
      const reason = oneLine(regrading.left, 300);
      this.report.left.push({ task_id, arm, trial, reason });
      stderr.print([`${label} ${stderr.colors.yellow('is left as it was')}: ${reason}`]);
      return;
    }
    this.report.regraded++;
    const { snapshot } = regrading.result;
    if (snapshot?.status === 'saved') stderr.print([`${label} saved the baseline ${snapshot.baseline}`]);
    const to = regrading.result.outcome;
    if (to === from) return;
    this.report.changed.push({ task_id, arm, trial, from, to });
    const row = readJudged(trialDir, regrading.result);
    const standing = standingOf(row);
    const remark = standing === to ? '' : `, but counts as ${standing}${row.audit ? ' after its manual audit' : ''}`;
    stderr.print([`${label} ${from} → ${to}${remark}`]);
  }

  view(colors: Colors): string[] {
    const { regraded, changed, left } = this.report;
    return [
      `Regraded ${counted(regraded, 'trial')}: ${counted(changed.length, 'verdict')} changed.`,
      ...(left.length > 0 ? [colors.yellow(`${counted(left.length, 'trial')} could not be regraded.`)] : []),
    ];
  }
}
