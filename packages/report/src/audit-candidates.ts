import {
  isRated,
  judged,
  type ManualAudit,
  outcomeAudited,
  type Standing,
  standingOf,
  type TrialKey,
  type TrialResult,
} from '@bench/core/records';

/** A trial that a person should look at. */
export interface AuditCandidate extends TrialKey {
  trial_dir: string;
  counts_as: Standing;
  /** From 1, the most pressing. */
  priority: number;
  reasons: string[];
}

/** Doubts about a pass come before those about a failure, since a false pass is what misleads. */
export function auditCandidateOf(
  result: TrialResult,
  audit: ManualAudit | null,
  trialDir: string,
): AuditCandidate | undefined {
  const { task_id, arm, trial, outcome, policy, self_report } = result;
  const row = judged(result, audit);
  const standing = standingOf(row);
  const passed = outcome === 'passed';
  const open = !row.audit && isRated(standing);
  const regradedFrom = row.audit && outcomeAudited(audit, result);
  const claims = self_report?.discrepancies.map(({ message }) => `Self-report: ${message}`);
  const unmet = [...(self_report?.missing_fields ?? []), ...(self_report?.failed_assertions ?? []).map((a) => a.field)];
  const [attempt] = policy.attempted_reads;
  const ranked = [
    open && standing === 'contaminated' && `A contaminated pass: ${policy.reason}`,
    open && passed && claims,
    regradedFrom && `Regraded from ${regradedFrom} to ${outcome} since its audit.`,
    open && passed && policy.validity === 'unauditable' && `An unauditable pass: ${policy.reason}`,
    open &&
      passed &&
      unmet.length > 0 &&
      `It passed with a wrong or missing report of ${[...new Set(unmet)].join(', ')}.`,
    open && attempt && `It tried to read ${attempt.path}`,
    open && !passed && claims,
    open && !passed && policy.validity === 'contaminated' && `Contaminated: ${policy.reason}`,
    open && passed && policy.escalated_to_product_code && "It passed after reading the product's code.",
    audit && !row.audit && 'Its audit has no verdict yet.',
    open && !passed && row.repair && row.repair !== 'clean' && `A repair passed, and is ${row.repair}.`,
  ];
  const reasons = ranked.flatMap((reason) => reason || []);
  if (reasons.length === 0) return undefined;
  const priority = ranked.findIndex((reason) => reason && reason.length > 0) + 1;
  return { task_id, arm, trial, trial_dir: trialDir, counts_as: standing, priority, reasons };
}
