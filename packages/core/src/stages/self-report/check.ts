import { isDeepStrictEqual } from 'node:util';
import type { ReportRules } from '../../spec/schema/self-report.js';
import type { SelfReport } from '../../spec/stored/self-report.js';
import { valueAt } from '../../system/data/key-path.js';
import { discrepanciesOf, type Evidence } from './claims.js';
import type { Statement } from './extract.js';

/** Checks a self-report against the task's rules and the trial's evidence. */
export function checkStatement(statement: Statement, evidence: Evidence, rules: ReportRules = {}): SelfReport {
  const { status, problem } = statement;
  const fields = statement.fields ?? {};
  const reported = (field: string): unknown =>
    Object.hasOwn(fields, field) ? fields[field] : valueAt(fields, field.split('.'));
  return {
    status,
    problem,
    fields: statement.fields,
    missing_fields: (rules.required_fields ?? []).filter((field) => reported(field) === undefined),
    failed_assertions: Object.entries(rules.success_assertions ?? {})
      .filter(([field, expected]) => !isDeepStrictEqual(reported(field), expected))
      .map(([field, expected]) => ({ field, expected, reported: reported(field) ?? null })),
    discrepancies: discrepanciesOf(fields, evidence),
  };
}
