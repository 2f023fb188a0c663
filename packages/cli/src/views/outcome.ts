import { counted } from '@bench/core/figures';
import { type Judged, judged, STOP_REASONS, type Standing, standingOf, type TrialResult } from '@bench/core/records';
import { oneLine } from '../terminal/format.js';
import type { Colors } from '../terminal/output.js';

const REASON_WIDTH = 200;
const CRASH_WIDTH = 120;
const COLORS = {
  passed: 'green',
  healed: 'cyan',
  failed: 'red',
  contaminated: 'magenta',
  timeout: 'red',
  invalid: 'yellow',
  error: 'yellow',
  cancelled: 'dim',
} as const;

const SNAPSHOT_FAULTS: Partial<Record<NonNullable<TrialResult['snapshot']>['status'], string>> = {
  regressed: 'the snapshot regressed',
  missing: 'the snapshot has no baseline, and none is saved under CI',
};

export function paintOutcome(outcome: Standing, colors: Colors, text: string = outcome): string {
  return colors[COLORS[outcome]](text);
}

/** Why a trial did not pass, on one printable line. Empty for one that passed or was cancelled. */
export function reasonOf(result: TrialResult, row: Judged = judged(result, null)): string {
  const standing = standingOf(row);
  if (standing === 'passed') return '';
  if (row.audit && standing !== standingOf({ ...row, audit: null })) return 'by a manual audit';
  if (standing === 'contaminated') return oneLine(result.policy.reason, REASON_WIDTH);
  const cause = causeOf(result);
  const crash = result.stop_details && oneLine(result.stop_details, CRASH_WIDTH);
  const limit = result.outcome !== 'passed' && (crash ?? STOP_REASONS[result.stop_reason].text);
  return oneLine([healingOf(result, row), limit, cause].filter(Boolean).join('; '), REASON_WIDTH);
}

function healingOf({ healing }: TrialResult, row: Judged): string {
  if (!healing) return '';
  const { status, hops_used, error } = healing;
  if (standingOf(row) === 'healed') return `at hop ${hops_used}${row.repair === 'unauditable' ? ', unauditable' : ''}`;
  if (status === 'healed') return row.repair ? 'its repair passed, but is contaminated' : 'its repair was not regraded';
  if (status === 'unresolved') return `not healed in ${counted(hops_used, 'hop')}`;
  return status === 'cancelled' ? 'healing was cancelled' : `healing broke (${oneLine(error ?? '', 80)})`;
}

function causeOf({ outcome, error, evaluations, score, pass_score, snapshot }: TrialResult): string {
  if (outcome === 'passed' || outcome === 'cancelled') return '';
  if (error) return `${error.code}: ${error.message}`;
  if (outcome === 'timeout' && score === null) return '';
  const failed = evaluations.filter(({ passed }) => !passed);
  const described = (some: typeof failed) => some.map(({ name, details }) => `${name}: ${details.split('\n', 1)[0]}`);
  const decisive = failed.filter(({ required }) => required);
  const faults = [SNAPSHOT_FAULTS[snapshot?.status ?? 'matched'] ?? [], described(decisive)].flat();
  if (faults.length > 0) return faults.join('; ');
  if (score === null || score >= pass_score) return 'no evaluator decided it';
  return [`score ${Number(score.toFixed(3))} is under pass_score ${pass_score}`, ...described(failed)].join('; ');
}
