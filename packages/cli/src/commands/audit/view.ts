import { counted } from '@bench/core/figures';
import { auditFileOf, type Judged, standingOf } from '@bench/core/records';
import type { AuditCandidate } from '@bench/report';
import { quote } from 'shlex';
import { oneLine, shortPath } from '../../terminal/format.js';
import type { Colors } from '../../terminal/output.js';
import { paintOutcome } from '../../views/outcome.js';

export function auditView(
  { trialDir, written, kept, row }: { trialDir: string; written: boolean; kept: string | null; row: Judged },
  colors: Colors,
): string[] {
  const standing = paintOutcome(standingOf(row), colors);
  return [
    `${written ? 'Wrote' : 'Read'} ${shortPath(auditFileOf(trialDir))}`,
    ...(kept ? [`The earlier file is kept as ${shortPath(kept)}`] : []),
    ...(row.audit
      ? [`The trial counts as ${standing}. The machine found: ${row.outcome}, ${row.validity}.`]
      : [
          `It has no verdict yet, so the trial still counts as ${standing}.`,
          `Fill it in, then run: bench audit ${quote(shortPath(trialDir))}`,
        ]),
  ];
}

export function candidatesView(
  shown: readonly AuditCandidate[],
  { total, graded }: { total: number; graded: number },
  colors: Colors,
): string[] {
  if (total === 0) return [graded > 0 ? 'No trial needs a look.' : 'There is no graded trial to audit.'];
  return [
    `${counted(total, 'trial')} to look at, the most pressing first:`,
    ...shown.flatMap(({ counts_as, trial_dir, reasons }) => [
      `${paintOutcome(counts_as, colors)} ${shortPath(trial_dir)}`,
      ...reasons.map((reason) => `  ${oneLine(reason, 200)}`),
    ]),
    ...(total > shown.length ? [colors.dim(`and ${total - shown.length} more; --limit lists them`)] : []),
    colors.dim('Read one with bench show TRIAL_DIR, and give a verdict with bench audit TRIAL_DIR.'),
  ];
}
