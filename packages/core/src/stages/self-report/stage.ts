import { readEvents } from '../../records/store/log.js';
import type { ReportRules } from '../../spec/schema/self-report.js';
import type { TrialResult } from '../../spec/stored/result.js';
import type { SelfReport } from '../../spec/stored/self-report.js';
import { messageOf } from '../../system/errors.js';
import type { Trial } from '../context/trial.js';
import { checkStatement } from './check.js';
import { malformed, reportIn, type Statement } from './extract.js';

const MISSING: Statement = { status: 'missing', problem: null, fields: null };

/** Null when no report was asked for and the final answer holds none. It never throws. */
export async function selfReportOf({ task, redactor, dir }: Trial, result: TrialResult): Promise<SelfReport | null> {
  const asked = Boolean(task.report ?? task.profile);
  let statement: Statement | undefined;
  try {
    statement = reportIn(result.answer, task.report);
    if (asked) statement ??= (await earlierReport(dir, task.report)) ?? MISSING;
  } catch (error) {
    statement = malformed(`the answers could not be read: ${messageOf(error)}`);
  }
  // YAML's escapes can spell a secret that the answer's text did not hold.
  return statement ? redactor.data(checkStatement(statement, result, task.report)) : null;
}

async function earlierReport(trialDir: string, rules: ReportRules | undefined): Promise<Statement | undefined> {
  let last: Statement | undefined;
  for await (const event of readEvents(trialDir, 'text')) {
    if (event.type === 'text' && !event.subagent && !event.after_limit) last = reportIn(event.text, rules) ?? last;
  }
  return last;
}
