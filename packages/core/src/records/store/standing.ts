import type { Validity } from '../../spec/stored/policy.js';
import type { Outcome } from '../../spec/stored/result.js';
import type { Verdicts } from './manual-audit.js';

export const STANDINGS = [
  'passed',
  'healed',
  'failed',
  'contaminated',
  'timeout',
  'invalid',
  'error',
  'cancelled',
] as const;

/**
 * How a trial counts. `contaminated` is a pass that was contaminated; a contaminated failure is `failed`. `healed` is
 * a first attempt that did not pass, and whose repair did.
 */
export type Standing = (typeof STANDINGS)[number];

/** What decides how a trial counts: the automatic outcome and validity, any manual audit, and any repair. */
export interface Judged {
  outcome: Outcome;
  validity: Validity;
  /** Null until an audit gives a verdict. */
  audit: Verdicts | null;
  /** The validity of the healing that made it pass; null when none did. */
  repair: Validity | null;
}

const AS_STANDING = { pass: 'passed', fail: 'failed', invalid: 'invalid' } as const;

export function validityOf({ validity, audit }: Judged): Validity {
  return audit?.evaluation_validity ?? validity;
}

export function worstValidity(validities: readonly Validity[]): Validity {
  return (['contaminated', 'unauditable'] as const).find((bad) => validities.includes(bad)) ?? 'clean';
}

/** Decides how a trial counts in every summary. Each verdict of a manual audit overrides the automatic one. */
export function standingOf(row: Judged): Standing {
  const { audit } = row;
  if (audit?.official_outcome) return AS_STANDING[audit.official_outcome];
  if (isHealed(row)) return 'healed';
  const outcome = audit?.task_outcome ? AS_STANDING[audit.task_outcome] : row.outcome;
  return outcome === 'passed' && validityOf(row) === 'contaminated' ? 'contaminated' : outcome;
}

function isHealed({ outcome, validity, audit, repair }: Judged): boolean {
  if (!repair || audit?.task_outcome || (outcome !== 'failed' && outcome !== 'timeout')) return false;
  return (audit?.evaluation_validity ?? worstValidity([validity, repair])) !== 'contaminated';
}

/** Whether a trial with this standing counts toward the pass rate. */
export function isRated(standing: Standing): boolean {
  return standing !== 'invalid' && standing !== 'error' && standing !== 'cancelled';
}
