import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import { VALIDITIES } from '../../spec/stored/policy.js';
import type { TrialResult } from '../../spec/stored/result.js';
import { checkAgainst } from '../../system/data/faults.js';
import { keyOf } from '../../system/data/key-path.js';
import { readYaml } from '../../system/data/yaml.js';
import { BenchError, formatProblem, type Problem } from '../../system/errors.js';

const blankAsNull = (value: unknown): unknown => (typeof value === 'string' ? value.trim() || null : (value ?? null));

const verdict = <const Words extends readonly string[]>(words: Words) =>
  z.preprocess(
    (value) => blankAsNull(typeof value === 'string' ? value.toLowerCase() : value),
    z.enum(words).nullable(),
  );

const auditSchema = z.strictObject({
  format_version: z.literal(FORMAT_VERSION).optional(),
  trial_id: z.string().optional(),
  task_outcome: verdict(['pass', 'fail']).default(null),
  evaluation_validity: verdict(VALIDITIES).default(null),
  official_outcome: verdict(['pass', 'fail', 'invalid']).default(null),
  auditor_notes: z.preprocess(blankAsNull, z.string().nullable()).default(null),
  automatic_evidence: z.record(z.string(), z.unknown()).optional(),
});

/** The contents of `manual-audit.yaml`. What was left blank is null. */
export type ManualAudit = z.output<typeof auditSchema>;

export type Verdicts = Pick<ManualAudit, 'task_outcome' | 'evaluation_validity' | 'official_outcome'>;

export function auditFileOf(trialDir: string): string {
  return join(trialDir, 'manual-audit.yaml');
}

/** Null for an audit that has yet to be filled in. */
export function verdictsOf(audit: ManualAudit | null): Verdicts | null {
  if (!audit) return null;
  const { task_outcome, evaluation_validity, official_outcome } = audit;
  const given = task_outcome ?? evaluation_validity ?? official_outcome;
  return given && { task_outcome, evaluation_validity, official_outcome };
}

/** The outcome that the auditor was shown, when a regrade has changed it since. */
export function outcomeAudited(audit: ManualAudit | null, { outcome }: TrialResult): string | undefined {
  const seen = audit?.automatic_evidence?.outcome;
  return typeof seen === 'string' && seen !== outcome ? seen : undefined;
}

export function contradictionIn(verdicts: Verdicts): Pick<Problem, 'key' | 'message' | 'fix'> | undefined {
  if (verdicts.official_outcome !== 'pass' || verdicts.evaluation_validity !== 'contaminated') return undefined;
  return {
    key: 'official_outcome',
    message: 'cannot be pass while evaluation_validity is contaminated',
    fix: 'make it fail or invalid, or make the validity clean',
  };
}

/**
 * Null when the trial has no audit.
 * @throws BenchError for a file that cannot be understood, since ignoring it would drop a person's verdict
 */
export function readAudit(trialDir: string, result: TrialResult): ManualAudit | null {
  const file = auditFileOf(trialDir);
  if (!existsSync(file)) return null;
  const problems: Problem[] = [];
  const source = readYaml(file, problems);
  if (source) {
    const { value, faults } = checkAgainst(auditSchema, source.data ?? {});
    for (const { path, message, fix } of faults) {
      problems.push({ kind: 'invalid', file, line: source.lineOf?.(path), key: keyOf(path), message, fix });
    }
    const fault = value && (contradictionIn(value) ?? mismatch(value, result));
    if (fault) problems.push({ kind: 'invalid', file, line: source.lineOf?.([fault.key ?? '']), ...fault });
    if (value && problems.length === 0) return value;
  }
  throw new BenchError(problems.map(formatProblem).join('\n'));
}

function mismatch({ trial_id }: ManualAudit, result: TrialResult): ReturnType<typeof contradictionIn> {
  if (trial_id === undefined || trial_id === result.trial_id) return undefined;
  return {
    key: 'trial_id',
    message: `is that of another trial or attempt; this one is ${result.trial_id}`,
    fix: 'remove the file, or begin a new audit with bench audit --force',
  };
}
