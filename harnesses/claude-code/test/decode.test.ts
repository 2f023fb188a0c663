import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decoder } from '../src/decode.js';

/** Output of 2.1.358, less unread fields and long texts: a skill, a subagent of two calls, and an answer. */
const lines = readFileSync(new URL('recorded/subagent.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n');

function decode(input) {
  const { line, end } = decoder({ settings: { options: {} } });
  return [...input.flatMap(line), ...end()];
}

const only = (events, wanted) => events.filter(({ type }) => type === wanted);

test('a call is counted once, however many blocks its reply has', () => {
  const counts = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: lines.length, maxLength: lines.length });
  const once = only(decode(lines), 'usage');
  expect(once.map(({ tokens }) => tokens.output + tokens.reasoning)).toEqual([20, 20, 1, 1, 24, 112]);
  fc.assert(
    fc.property(counts, (blocks) => {
      const events = decode(
        lines.flatMap((line, index) => Array(JSON.parse(line).type === 'assistant' ? blocks[index] : 1).fill(line)),
      );
      expect(only(events, 'step')).toHaveLength(5);
      expect(only(events, 'usage')).toEqual(once);
    }),
  );
});

test("without the totals, a subagent's usage is marked as incomplete", () => {
  expect(decode(lines).at(-1)).toEqual({ type: 'end' });
  expect(decode(lines.slice(0, -1)).at(-1)).toEqual({ type: 'usage', tokens: null });
});
