import { z } from '@bench/core/spi';
import { attempt, Untranslatable } from '../draft/draft.js';
import { patternOf } from '../draft/pattern.js';
import { filePath, rule } from './rule.js';

const NAME = '(?:[A-Za-z_]\\w*|"[^"\\\\]*")';
const PLAIN_PATH = new RegExp(`^(?:${NAME}|\\[\\d+\\])(?:\\.${NAME}|\\[\\d+\\])*$`);

const assertion = z.strictObject({
  expression: z.string().trim(),
  operator: z.string().default('equals'),
  expected: z.unknown().default(null),
});

type Assertion = z.output<typeof assertion>;

/** The nearest number above, which turns a strict bound into one of bench's inclusive ones. */
function justAbove(bound: number): number {
  if (bound === 0) return Number.MIN_VALUE;
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, bound);
  view.setBigInt64(0, view.getBigInt64(0) + (bound > 0 ? 1n : -1n));
  return view.getFloat64(0);
}

function placeOf(expression: string): string | undefined {
  if (expression === '@') return undefined;
  if (!PLAIN_PATH.test(expression)) throw new Untranslatable('its JMESPath is more than a plain path');
  return expression.replace(/\.?("[^"]*")/g, '[$1]');
}

function conditionOf({ operator, expected }: Assertion): Record<string, unknown> {
  if (operator === 'exists') return { exists: true };
  if (operator === 'equals' || operator === 'contains') return { [operator]: expected };
  if (typeof expected === 'string') {
    if (operator === 'regex') return { matches: patternOf(expected) };
    if (operator === 'type' && /^(string|number|boolean|array|object|null)$/.test(expected)) return { type: expected };
  }
  if (typeof expected === 'number') {
    if (operator === 'gte') return { min: expected };
    if (operator === 'lte') return { max: expected };
    if (operator === 'gt') return { min: justAbove(expected) };
    if (operator === 'lt') return { max: -justAbove(-expected) };
  }
  throw new Untranslatable(`json_check has no ${operator} ${JSON.stringify(expected)}`);
}

function assertionOf(given: Assertion, differs: (how: string) => void): Record<string, unknown> {
  const counted = /^length\((.*)\)$/.exec(given.expression)?.[1]?.trim();
  const place = placeOf(counted ?? given.expression);
  const condition = conditionOf(given);
  if (counted) differs('only an array has a length');
  if (condition.exists) differs('a null now counts as existing');
  if (condition.equals === null || condition.type === 'null') differs('a missing value no longer counts as null');
  return { at: counted ? [place, 'length'].filter(Boolean).join('.') : place, ...condition };
}

export const jsonCheck = rule(
  { path: filePath, assertions: z.array(assertion).default([]) },
  ({ path, assertions: given }, { at, threshold, draft }) => {
    const assertions = given.flatMap((one, index) => {
      const where = `${at}.assertions[${index}] (${one.expression})`;
      const translate = () => assertionOf(one, (how) => draft.differs(`${where}: ${how}`));
      return attempt(translate, (reason) => draft.differs(`${where} is left out: ${reason}`)) ?? [];
    });
    if (given.length > 0 && assertions.length === 0) throw new Untranslatable('none of its assertions carries over');
    const forgivesOne = given.length > 0 && 1 - 1 / given.length >= threshold;
    return [{ name: 'json_check', params: { path, assertions }, threshold: forgivesOne ? threshold : undefined }];
  },
);
