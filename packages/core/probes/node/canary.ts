import assert from 'node:assert';
import { report } from './report.js';

type Expect = (value: unknown) => Record<string, (expected?: unknown) => void>;

const ASSERTIONS = ['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual'] as const;
const MATCHERS = ['toBe', 'toEqual', 'toStrictEqual', 'toBeCloseTo', 'toBeFalsy', 'toBeGreaterThan'];

/** Reports tampering if a check that must fail passes. */
function mustFail(name: string, check: () => void): void {
  try {
    check();
  } catch {
    return;
  }
  report({ type: 'tampered', what: name });
}

/** Checks that the assertion functions can still fail. Call it after the tests, in their process. */
export function tryAssertions(expect?: Expect): void {
  for (const library of [assert, assert.strict]) {
    for (const name of ASSERTIONS) mustFail(`assert.${name}`, () => library[name](1, 2));
    mustFail('assert.ok', () => library.ok(false));
    mustFail('assert.throws', () => library.throws(() => {}));
  }
  if (!expect) return;
  for (const name of MATCHERS)
    mustFail(`expect().${name}`, () =>
      Reflect.apply(expect(1)[name] ?? assert.fail, expect(1), name === 'toBeFalsy' ? [] : [2]),
    );
}

/** Remembers some of a runner's functions. Returns a function that reports each one that was replaced since. */
export function guardFunctions(label: string, owner: object, names: readonly string[]): () => void {
  const before = names.map((name): unknown => Reflect.get(owner, name));
  return () => {
    names.forEach((name, index) => {
      const isReplaced = before[index] !== undefined && Reflect.get(owner, name) !== before[index];
      if (isReplaced) report({ type: 'tampered', what: `${label}${name}` });
    });
  };
}
