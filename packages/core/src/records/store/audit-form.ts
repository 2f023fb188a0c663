import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { stringify } from 'yaml';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import type { TrialResult } from '../../spec/stored/result.js';
import { BenchError, formatProblem } from '../../system/errors.js';
import { auditFileOf, contradictionIn, type ManualAudit, readAudit, type Verdicts } from './manual-audit.js';

/** What a person fills in. */
type AuditEntries = Verdicts & Pick<ManualAudit, 'auditor_notes'>;

const BLANK: AuditEntries = {
  task_outcome: null,
  evaluation_validity: null,
  official_outcome: null,
  auditor_notes: null,
};

const ENTRIES = ['task_outcome', 'evaluation_validity', 'official_outcome', 'auditor_notes'] as const;

const HINTS = {
  task_outcome: "Was the task done? pass or fail. Left blank, the machine's outcome stands.",
  evaluation_validity: "clean, contaminated or unauditable. Left blank, the machine's validity stands.",
  official_outcome: 'How the trial counts: pass, fail or invalid. Left blank, it follows from the two above.',
  auditor_notes: 'Why. Put text that holds ": " or " #" in quotes.',
};

/**
 * Fills in the blank entries of a trial's audit or, with `anew`, starts a new audit. If somebody has edited the file,
 * it is first copied, and `kept` is the path of the copy.
 * @throws BenchError when an entry would be changed
 */
export async function enterAudit(
  trialDir: string,
  result: TrialResult,
  given: AuditEntries,
  { anew = false } = {},
): Promise<{ written: boolean; kept?: string }> {
  const file = auditFileOf(trialDir);
  const before = anew ? null : readAudit(trialDir, result);
  const changed = ENTRIES.filter((key) => given[key] !== null && given[key] !== before?.[key]);
  if (before && changed.length === 0) return { written: false };
  const taken = changed.filter((key) => before?.[key]);
  if (taken.length > 0) {
    throw new BenchError(`${file} already gives ${taken.join(', ')}. Edit it, or add --force to begin a new audit.`);
  }
  const entries = { ...BLANK, ...before, ...Object.fromEntries(changed.map((key) => [key, given[key]])) };
  const fault = contradictionIn(entries);
  if (fault) throw new BenchError(formatProblem({ kind: 'invalid', ...fault }));

  const writtenIn = existsSync(file) && readFileSync(file, 'utf8') !== formOf(result, BLANK);
  const kept = writtenIn ? keepCopy(trialDir) : undefined;
  await writeFileAtomic(file, formOf(result, entries));
  return { written: true, kept };
}

function keepCopy(trialDir: string): string {
  for (let number = 1; ; number++) {
    const copy = join(trialDir, `manual-audit.${number}.yaml`);
    if (existsSync(copy)) continue;
    copyFileSync(auditFileOf(trialDir), copy);
    return copy;
  }
}

function formOf({ trial_id, outcome, score, policy, self_report }: TrialResult, entries: AuditEntries): string {
  const automatic_evidence = {
    outcome,
    score,
    validity: policy.validity,
    reason: policy.reason,
    disallowed_reads: policy.disallowed_reads,
    escalated_to_product_code: policy.escalated_to_product_code,
    opaque_shell_commands: policy.opaque_shell_commands,
    discrepancies: self_report?.discrepancies ?? [],
  };
  return [
    stringify({ format_version: FORMAT_VERSION, trial_id }),
    ...ENTRIES.map((key) => `# ${HINTS[key]}\n${stringify({ [key]: entries[key] }, { nullStr: '' })}`),
    `# What the machine had found when this file was written. Editing it changes no verdict.\n${stringify({ automatic_evidence })}`,
  ].join('\n');
}
