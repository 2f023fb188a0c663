import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitLines } from '../packages/core/src/system/text/lines.js';
import { AGENTS, agentHarness } from './support/agents.js';

// Each recording is the pinned harness's output, less its prompts and paths, for one script: a command, two replies
// with status 503, a write and an answer.

describe.for(AGENTS)('%s', (name) => {
  const harness = agentHarness(name);
  const output = readFileSync(new URL(`../harnesses/${name}/test/recorded/retries.jsonl`, import.meta.url));

  function decode(cuts) {
    const decoder = harness.decoder({
      prompt: 'Go.',
      workspace: '/workspace',
      settings: { model: harness.mock.model, options: {} },
    });
    const events = [];
    const lines = splitLines((line) => events.push(...decoder.line(line)));
    const ends = [...cuts.toSorted((a, b) => a - b), output.length];
    for (const [index, end] of ends.entries()) lines.push(output.subarray(ends[index - 1] ?? 0, end));
    lines.end();
    return [...events, ...(decoder.end?.() ?? [])];
  }
  const only = (kind) => decode([]).filter(({ type }) => type === kind);

  test('any chunking gives the same events', () => {
    const whole = decode([]);
    expect(only('text')).toMatchObject([{ text: 'Fini, déjà 😀.' }]);
    expect(decode([...output.keys()])).toEqual(whole);
    fc.assert(
      fc.property(fc.array(fc.nat(output.length), { maxLength: 300, size: 'max' }), (cuts) => {
        expect(decode(cuts)).toEqual(whole);
      }),
      { numRuns: 30 },
    );
  });

  test('a failed attempt is a retry, and no step', () => {
    expect(only('step')).toHaveLength(3);
    // Codex says nothing until a whole round of attempts has failed.
    expect(only('retry')).toHaveLength(name === 'codex' ? 0 : 2);
    expect(only('fault')).toEqual([]);
  });
});
