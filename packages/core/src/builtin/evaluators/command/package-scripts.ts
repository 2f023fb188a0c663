import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { tryParseJson } from '../../../system/data/json.js';

const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'tap', 'c8', 'nyc'];
/** What `npm init` writes. */
const NO_TEST = 'no test specified';

const manifestSchema = z.looseObject({ scripts: z.record(z.string(), z.string()).optional() });

const parse = (text = '') => manifestSchema.safeParse(tryParseJson(text)).data;

function copyKey(from: Record<string, unknown>, to: Record<string, unknown>, key: string): void {
  if (key in from) to[key] = from[key];
  else delete to[key];
}

/**
 * The agent's package.json, with the original test scripts, the scripts that they call and the runners' settings put
 * back. The rest, such as a new dependency, may be part of the work. Undefined when nothing has to be put back.
 */
export function withGivenTestSettings(
  givenText: string | undefined,
  text: string | undefined,
  hasTests: boolean,
): string | undefined {
  const [given = {}, left] = [parse(givenText), parse(text)];
  const givenScripts = given.scripts ?? {};
  const tests = Object.entries(givenScripts).filter(([name, run]) => /^test\b/.test(name) && !run.includes(NO_TEST));
  const hasSettings = RUNNER_KEYS.some((key) => key in given || (hasTests && left && key in left));
  if (tests.length === 0 && !hasSettings) return undefined;
  if (!left) return givenText;

  const names = new Set(tests.map(([name]) => name));
  const merged = { ...left, scripts: { ...left.scripts } };
  for (const name of names) {
    for (const key of [`pre${name}`, name, `post${name}`]) {
      copyKey(givenScripts, merged.scripts, key);
      for (const word of givenScripts[key]?.split(/[\s;&|"']+/) ?? [])
        if (Object.hasOwn(givenScripts, word)) names.add(word);
    }
  }
  for (const key of RUNNER_KEYS) copyKey(given, merged, key);
  return isDeepStrictEqual(merged, { scripts: {}, ...left }) ? undefined : JSON.stringify(merged, null, 2);
}
