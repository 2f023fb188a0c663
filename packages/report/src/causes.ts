import { type Judged, STOP_REASONS, standingOf, type TrialResult } from '@bench/core/records';
import { preview, sha256, withoutEscapes } from '@bench/core/system';

const TESTS_KEPT = 100;
const TEXT_LENGTH = 400;

/** What differs between two trials that met the same fault: ids, temporary folders, ports, times and durations. */
const INCIDENTAL = /bench-[\w-]+|\b(?=[\w-]*\d)[\w-]{8,}\b|\d{4,}|[\d.]+ ?(ms|s|seconds?)\b|\d\d:\d\d[\d:.]*/g;

/** A reason why a trial did not pass. */
export interface Cause {
  /** The same for all trials that have this cause. */
  key: string;
  kind: 'error' | 'stop' | 'test' | 'evaluator' | 'audit';
  text: string;
}

/** A trial that was stopped, or broke, has that one cause. Otherwise each test or evaluator that it failed is one. */
export function causesOf(result: TrialResult, row: Judged): Cause[] {
  const { error, stop_reason, stop_details, evaluations, snapshot } = result;
  const standing = standingOf(row);
  if (standing === 'passed') return [];
  if (standing !== standingOf({ ...row, audit: null })) return [cause('audit', `a manual audit made it ${standing}`)];
  if (standing === 'contaminated') return [cause('audit', 'it passed, and is contaminated')];
  if (error) return [cause('error', `${error.code}: ${error.message}`)];
  if (stop_reason !== 'completed')
    return [cause('stop', stop_details ?? STOP_REASONS[stop_reason].text ?? stop_reason)];

  const failed = evaluations.filter(({ passed }) => !passed);
  const decisive = failed.some(({ required }) => required) ? failed.filter(({ required }) => required) : failed;
  const causes = decisive.flatMap(({ name, details, tests }) => {
    const ids = tests ? [...tests.failed, ...tests.missing, ...tests.skipped].slice(0, TESTS_KEPT) : [];
    return ids.length > 0
      ? ids.map((id) => cause('test', id))
      : cause('evaluator', `${name}: ${details.split('\n', 1)[0]}`);
  });
  if (snapshot?.status === 'regressed') causes.push(cause('evaluator', 'the snapshot regressed'));
  if (snapshot?.status === 'missing') causes.push(cause('evaluator', 'the snapshot has no baseline'));
  const distinct = new Map(causes.map((one) => [one.key, one]));
  return distinct.size > 0 ? [...distinct.values()] : [cause('evaluator', 'its score is under the pass score')];
}

function cause(kind: Cause['kind'], said: string): Cause {
  const whole = withoutEscapes(said).trim();
  const key = sha256(`${kind} ${kind === 'test' ? whole : whole.replace(INCIDENTAL, '')}`).slice(0, 8);
  const text = whole.length > TEXT_LENGTH ? `${preview(whole, TEXT_LENGTH)}…` : whole;
  // A copy, since a slice would keep all of a long text in memory.
  return { key, kind, text: Buffer.from(text).toString() };
}
