import { z } from 'zod';
import { closest, suggest } from '../text/suggest.js';
import { isMapping, type KeyPath, keyOf, valueAt } from './key-path.js';

/** One way in which data breaks its schema, worded for someone who writes YAML. */
export interface Fault {
  type: 'unknown_key' | 'missing' | 'wrong_value';
  path: KeyPath;
  message: string;
  /** The message without the value that it quotes. */
  rule?: string;
  fix?: string;
  /** The key that an unknown one was probably meant to be. */
  meant?: KeyPath;
}

type Issue = z.core.$ZodIssue;

export const MAX_FAULTS = 200;

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

// A finished zod issue has no reference to its schema, so `boundMessage` records the schema's keys during the parse.
const knownKeys = new WeakMap<string[], string[]>();

function boundMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    knownKeys.set(issue.keys, Object.keys(issue.inst.shape));
  }
  if (issue.code !== 'too_small' && issue.code !== 'too_big') return undefined;
  const [limit, open, closed] =
    issue.code === 'too_small' ? [issue.minimum, 'more than', 'at least'] : [issue.maximum, 'less than', 'at most'];
  const bound = `${issue.inclusive === false ? open : closed} ${limit}`;
  const unit = issue.origin === 'string' ? 'characters' : issue.origin === 'array' ? 'items' : undefined;
  if (!unit) return `must be ${bound}`;
  return bound === 'at least 1' ? 'must not be empty' : `must have ${bound} ${unit}`;
}

export function checkAgainst<Value>(schema: z.ZodType<Value>, data: unknown): { value?: Value; faults: Fault[] } {
  const parsed = schema.safeParse(data, { error: boundMessage });
  if (parsed.success) return { value: parsed.data, faults: [] };
  const faults = faultsOf(parsed.error.issues, [], data);
  if (faults.length <= MAX_FAULTS) return { faults };
  const message = `has ${faults.length - MAX_FAULTS} more faults, past the limit of ${MAX_FAULTS} that are listed`;
  return { faults: [...faults.slice(0, MAX_FAULTS), { type: 'wrong_value', path: [], message }] };
}

function faultsOf(issues: readonly Issue[], base: KeyPath, data: unknown): Fault[] {
  const faults = issues.flatMap((issue) => {
    const path = [...base, ...issue.path.map((key) => (typeof key === 'number' ? key : String(key)))];
    return explain(issue, path, data);
  });
  const misspelled = new Set(faults.map(({ meant }) => meant && keyOf(meant)));
  return faults.filter(({ type, path }) => type !== 'missing' || !misspelled.has(keyOf(path)));
}

function explain(issue: Issue, path: KeyPath, data: unknown): Fault[] {
  const value = valueAt(data, path);
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => unknownKey(path, key, knownKeys.get(issue.keys)));
  if (value === undefined && issue.code !== 'custom' && path.length > 0) {
    return [{ type: 'missing', path, message: 'is missing', fix: `add "${path.at(-1)}:" with a value` }];
  }
  const wrong = (message: string, fix?: string): Fault[] => [{ type: 'wrong_value', path, message, fix }];
  const notAmong = (values: readonly unknown[]): Fault[] =>
    wrong(`cannot be ${shown(value)}`, suggest(String(value), values.map(String)));
  switch (issue.code) {
    case 'invalid_type': {
      const rule = `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
      const fix = fixForType(issue.expected, value);
      return [{ type: 'wrong_value', path, message: `${rule}, and is ${shown(value)}`, rule, fix }];
    }
    case 'invalid_key':
      return wrong(`is a name that ${issue.issues[0]?.message ?? 'is not allowed'}`);
    case 'invalid_value':
      return notAmong(issue.values);
    case 'invalid_union': {
      if (issue.errors.length > 0) return nearestBranch(issue.errors, path, data);
      const options = valueAt(issue, ['options']);
      return Array.isArray(options) ? notAmong(options) : wrong(issue.message);
    }
    default:
      return wrong(issue.message);
  }
}

function unknownKey(parent: KeyPath, key: string, known: readonly string[] = []): Fault {
  const meant = closest(key, known);
  const misplaced = key === 'by_harness' && 'move it under defaults.agent of the experiment or of bench.yaml';
  return {
    type: 'unknown_key',
    path: [...parent, key],
    message: 'is not a known key',
    fix: misplaced || suggest(key, known),
    meant: meant ? [...parent, meant] : undefined,
  };
}

/** For a value that fits no branch of a union, reports only the faults of the branch that was probably meant. */
function nearestBranch(branches: readonly Issue[][], path: KeyPath, data: unknown): Fault[] {
  const value = valueAt(data, path);
  const keyCount = isMapping(value) ? Object.keys(value).length : 1;
  const candidates = branches.map((issues) => {
    const faults = faultsOf(issues, path, data);
    const own = faults.filter((fault) => fault.path.length === path.length + 1);
    const missing = own.find(({ type }) => type === 'missing')?.path.at(-1);
    const otherType = faults.some((fault) => fault.path.length === path.length);
    const untagged = missing !== undefined && issues.some(({ code }) => code === 'invalid_union');
    const unknownKeys = own.filter(({ type, meant }) => type === 'unknown_key' && !meant).length;
    return { faults, missing, unknownKeys: otherType || untagged ? keyCount : unknownKeys };
  });
  const nearest = candidates.reduce((best, next) => (next.unknownKeys < best.unknownKeys ? next : best));
  if (nearest.unknownKeys < keyCount || candidates.some(({ missing }) => missing === undefined)) return nearest.faults;
  const keys = candidates.map(({ missing }) => missing).join(', ');
  return [{ type: 'wrong_value', path, message: `needs one of the keys ${keys}` }];
}

function shown(value: unknown): string {
  if (value === null || value === undefined) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a mapping';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
}

function fixForType(expected: string, value: unknown): string | undefined {
  if (value === null) return 'give it a value, or remove the key';
  if (expected === 'string' && !Array.isArray(value)) return 'put it in quotes';
  if (expected === 'array') return 'write it as [a, b], or with "- " before each item';
  if (expected === 'number' && typeof value === 'string') return 'write digits alone, without quotes or a unit';
  return undefined;
}
