import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Evaluator } from '../../spec/spi/evaluator.js';
import { valueAt } from '../../system/data/key-path.js';
import { messageOf } from '../../system/errors.js';
import { counted } from '../../system/text/figures.js';
import { verdictOn } from './findings.js';
import { regularExpression, workspacePath } from './params.js';
import { matchesAny } from './time-limit.js';

const STEP = /\["([^"]*)"\]|\[(\d+)\]|([^.[\]]+)/g;
const PATH = /^(?:[^.[\]]+|\["[^"]*"\]|\[\d+\])(?:\.[^.[\]]+|\["[^"]*"\]|\[\d+\])*$/;
const FENCED = /^```(?:json)?\r?\n(.*)\n```$/is;

const assertion = z
  .strictObject({
    at: z.string().regex(PATH, 'must be written like items[0].name or exports["./a.js"]').optional(),
    exists: z.boolean().optional(),
    type: z.enum(['string', 'number', 'boolean', 'array', 'object', 'null']).optional(),
    equals: z.json().optional(),
    contains: z.json().optional(),
    matches: regularExpression.optional(),
    min: z.number().optional(),
    max: z.number().optional(),
  })
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, { path: ['min'], error: 'must not be more than max' })
  .refine(({ at, exists, ...rest }) => exists !== false || Object.keys(rest).length === 0, {
    path: ['exists'],
    error: 'of false leaves no value for the other conditions',
  });

const params = z.strictObject({ path: workspacePath.optional(), assertions: z.array(assertion).default([]) });

const pathOf = (at = ''): string[] =>
  [...at.matchAll(STEP)].map(([, quoted, index, name]) => quoted ?? index ?? name ?? '');

function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

function contains(value: unknown, part: unknown): boolean {
  if (Array.isArray(value)) return value.some((item) => item === part || isDeepStrictEqual(item, part));
  return typeof value === 'string' && typeof part === 'string' && value.includes(part);
}

/** What was expected of the value, when that does not hold. */
function unmet(value: unknown, wanted: z.output<typeof assertion>): string | undefined {
  const { exists, type, equals, contains: part, matches, min, max } = wanted;
  if (exists === false) return value === undefined ? undefined : 'nothing';
  if (value === undefined) return 'a value';
  if (type && typeOf(value) !== type) return `the type ${type}`;
  if (equals !== undefined && value !== equals && !isDeepStrictEqual(value, equals)) return JSON.stringify(equals);
  if (part !== undefined && !contains(value, part)) return `it to contain ${JSON.stringify(part)}`;
  if (matches && !(typeof value === 'string' && matchesAny('matches', new RegExp(matches), [value]))) {
    return `a string that matches /${matches}/`;
  }
  if (min !== undefined && !(typeof value === 'number' && value >= min)) return `a number of at least ${min}`;
  if (max !== undefined && !(typeof value === 'number' && value <= max)) return `a number of at most ${max}`;
  return undefined;
}

/** Redacts before shortening, since a cut could leave part of a secret unredacted. */
function shown(value: unknown, redact: (text: string) => string): string {
  if (value === undefined) return 'missing';
  try {
    return redact(JSON.stringify(value)).slice(0, 100);
  } catch {
    return 'nested too deeply to show';
  }
}

export const jsonCheck: Evaluator<z.output<typeof params>> = {
  name: 'json_check',
  params,
  readOnly: true,
  evaluate(context, { path, assertions }) {
    const subject = path ?? 'the answer';
    const text = path ? context.readText(path) : context.answer.trim().replace(FENCED, '$1');
    if (text === undefined) return { passed: false, details: `${subject} is missing` };
    let document: unknown;
    try {
      document = JSON.parse(text);
    } catch (error) {
      // The parser quotes a few characters, which may be a part of a secret.
      const why = context.redact(text) === text ? `: ${messageOf(error)}` : '';
      return { passed: false, details: `${subject} is not JSON${why}` };
    }
    if (assertions.length === 0) return { passed: true, details: `${subject} is JSON` };
    const faults = assertions.flatMap((wanted) => {
      const value = valueAt(document, pathOf(wanted.at));
      const expected = unmet(value, wanted);
      return expected
        ? `${subject}${wanted.at ? `: ${wanted.at}` : ''} is ${shown(value, context.redact)}; expected ${expected}`
        : [];
    });
    return verdictOn(assertions.length, faults, `${subject} meets ${counted(assertions.length, 'assertion')}`);
  },
};
