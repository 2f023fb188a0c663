import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { eventsAgent, trial } from '../../../test/support/trial.js';
import { splitLines } from '../src/system/text/lines.js';

const step = { type: 'step' };
const done = { type: 'text', text: 'done' };
const tokens = { input: 1000, cache_read: 2000, cache_write: 0, output: 100, reasoning: 50 };

test('tool calls are joined by id, named canonically and counted', async () => {
  const output = 'é'.repeat(600);
  const agent = eventsAgent([
    step,
    { type: 'text', text: 'thinking aloud' },
    { type: 'tool_start', id: 'a', name: 'sh', input: { c: 'false' }, target: { command: 'false' } },
    { type: 'tool_start', id: 'b', name: 'view', input: {} },
    { type: 'tool_start', id: 'c', name: 'exotic', input: {} },
    { type: 'tool_end', id: 'b', status: 'completed', output },
    { type: 'tool_end', id: 'a', status: 'completed', output: '', exitCode: 1 },
    'not json',
    { type: 'unknown' },
    step,
    done,
    { type: 'text', text: 'from below', subagent: 's' },
  ]);
  const { result, events } = await trial({ agent });

  expect(result).toMatchObject({ outcome: 'passed', answer: 'done' });
  expect(result.metrics).toMatchObject({
    step_count: 2,
    tool_call_count: 3,
    failed_tool_call_count: 1,
    unknown_event_count: 2,
  });
  expect(JSON.stringify(result.metrics.tool_counts)).toBe('{"Bash":1,"Read":1,"exotic":1}');
  expect(events().filter((event) => event.type === 'tool_call')).toMatchObject([
    {
      ordinal: 2,
      name: 'Read',
      native_name: 'view',
      output_bytes: 1200,
      output_preview: 'é'.repeat(500),
      output_sha256: createHash('sha256').update(output).digest('hex'),
    },
    { ordinal: 1, name: 'Bash', title: 'false', failed: true, exit_code: 1 },
    { ordinal: 3, name: 'exotic', status: 'unresolved' },
  ]);
});

describe('cost', () => {
  const prices = { mine: { input: 2, output: 10, cache_read: 0.5 } };
  test.for([
    ['p/unheard-of', 0.25, 0.25, 'harness'],
    ['p/mine', 0.25, 0.0045, 'price_table'],
    ['p/mine', undefined, 0.0045, 'price_table'],
    ['anthropic/claude-sonnet-4-6', undefined, 0.00585, 'price_table'],
    ['p/unheard-of', undefined, null, null],
  ])('of %s, with %s from the harness', async ([model, costUsd, cost_usd, cost_source]) => {
    const agent = { ...eventsAgent([step, done, { type: 'usage', tokens, costUsd }]), model };
    const { result, events } = await trial({ agent }, {}, { prices });
    expect(events().find(({ type }) => type === 'usage').cost_usd).toEqual(cost_usd && expect.closeTo(cost_usd, 9));
    expect(result.metrics).toMatchObject({
      cost_usd,
      cost_source,
      usage_complete: true,
      tokens: { ...tokens, total: 3150 },
    });
  });
});

test.for([
  ['a step without usage', [step], false, 3150],
  ['unknown usage', [step, { type: 'usage', tokens: null }], false, 3150],
  ['a second step', [step, { type: 'usage', tokens }], true, 6300],
  ['closing totals', [step, { type: 'usage', tokens: { ...tokens, input: 0 }, cumulative: true }], true, 2150],
])('usage after %s', async ([, more, usage_complete, total]) => {
  const { result } = await trial({ agent: eventsAgent([step, done, { type: 'usage', tokens }, ...more]) });
  expect(result.metrics).toMatchObject({ usage_complete, tokens: { total } });
});

test.for([
  [401, 'bad key', 'provider_auth'],
  [400, 'Your credit balance is too low', 'provider_credit'],
  [400, 'prompt too long', 'provider_error'],
])('a provider status %s with exit 0 is an error', async ([status, message, code]) => {
  const { result } = await trial({
    agent: eventsAgent([step, done, { type: 'fault', source: 'provider', status, message }]),
  });
  expect(result).toMatchObject({ outcome: 'error', error: { code, message }, evaluations: [] });
});

test('a clean exit with no recognisable event is an error', async () => {
  const { result } = await trial({ agent: eventsAgent(['Usage: agent [options]']) });
  expect(result).toMatchObject({ outcome: 'error', error: { code: 'no_events' } });
});

test('any chunking gives the same lines', () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\u2028', ' ') }).map((text) => `{${text}}`);
  fc.assert(
    fc.property(
      fc.array(line),
      fc.array(fc.nat(9), { minLength: 1 }),
      fc.constantFrom('\n', '\r\n'),
      (lines, sizes, end) => {
        const seen = [];
        const splitter = splitLines((text) => seen.push(text));
        const bytes = Buffer.from(lines.join(end));
        for (let at = 0, turn = 0; at < bytes.length; turn++) {
          const size = sizes[turn % sizes.length] + 1;
          splitter.push(bytes.subarray(at, at + size));
          at += size;
        }
        splitter.end();
        expect(seen).toEqual(lines);
      },
    ),
  );
});

test('fragments of text are joined as they were, before secrets are looked for', async () => {
  vi.stubEnv('MY_API_KEY', 'sk-1234567890abc');
  const texts = (...pieces) => pieces.map((text) => ({ type: 'text', text }));
  const call = [
    { type: 'tool_start', id: 'a', name: 'sh', input: {} },
    { type: 'tool_end', id: 'a', status: 'completed', output: '' },
  ];
  const agent = eventsAgent([
    step,
    ...texts('Wait.'),
    ...call,
    ...texts('All fi'),
    { type: 'usage', tokens },
    ...texts('xed.', ' ', 'sk-123456', '7890abc'),
  ]);
  const evaluation = [{ name: 'answer_contains', params: { text: 'All fixed.' } }];
  const { result } = await trial({ agent, evaluation }).finally(vi.unstubAllEnvs);
  expect(result).toMatchObject({ outcome: 'passed', answer: 'Wait.\nAll fixed. [redacted:MY_API_KEY]' });
});

test.each([
  [{ type: 'txt', text: 'x' }, /\(txt\): type cannot be "txt"/],
  [{ type: 'text', content: 'x' }, /\(text\): text is missing/],
  [{ type: 'usage', tokens: { input: '5' } }, /tokens.input must be a number/],
  [null, /not valid: must be a mapping/],
])('the event %j is an error that names the plugin', async (event, message) => {
  const { result } = await trial({ agent: eventsAgent([step, done, event]) });
  expect(result).toMatchObject({
    outcome: 'error',
    error: { code: 'harness_error', message: expect.stringMatching(message) },
  });
  expect(result.error.message).toContain('of the plugin "events"');
});
