import { expect, test } from 'vitest';
import { decoder } from '../src/decode.js';

function decode(lines, settings = {}) {
  const { line } = decoder({ settings: { model: 'p/m1', ...settings }, skillsDir: '/h/skills' });
  return lines.flatMap((value) => line(JSON.stringify(value)));
}

const state = (model = {}, thinkingLevel = 'high') => ({
  type: 'response',
  command: 'get_state',
  success: true,
  data: { model: { provider: 'p', id: 'm1', name: 'Model One', ...model }, thinkingLevel },
});
const zero = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cost: { total: 0 } };
const used = { input: 40, output: 40, reasoning: 10, cacheRead: 60, cacheWrite: 5, cost: { total: 0.5 } };
const tokens = { input: 40, cache_read: 60, cache_write: 5, output: 30, reasoning: 10 };
const reply = (fields) => ({
  type: 'message_end',
  message: { role: 'assistant', provider: 'p', model: 'm1', content: [], stopReason: 'stop', usage: zero, ...fields },
});
const failed = (errorMessage, fields = {}) => reply({ stopReason: 'error', errorMessage, ...fields });
const settled = { type: 'agent_settled', aborted: false };

test('a call that succeeds on a retry is one step, with buckets that do not overlap', () => {
  const content = [
    { type: 'thinking', thinking: 'Hm.' },
    { type: 'text', text: 'Hi.' },
  ];
  expect(decode([state(), failed('500'), { type: 'turn_start' }, reply({ content, usage: used }), settled])).toEqual([
    { type: 'session', model: 'p/m1' },
    { type: 'request' },
    { type: 'step' },
    { type: 'reasoning', text: 'Hm.' },
    { type: 'text', text: 'Hi.' },
    { type: 'usage', tokens, costUsd: 0.5, model: 'p/m1' },
    { type: 'end' },
  ]);
});

test.each([
  ['no usage', [reply({})], { tokens: null }],
  ['no price', [reply({ usage: { ...used, cost: { total: 0 } } })], { tokens }],
  ["another model's price", [state({ name: 'm1' }), reply({ usage: used })], { tokens }],
  ['a cut stream', [failed('terminated', { content: [{ type: 'text', text: 'Ha' }] })], { tokens: null }],
])('%s is unknown, not zero', (_, lines, usage) => {
  expect(decode(lines).at(-1)).toEqual({ type: 'usage', model: 'p/m1', ...usage });
});

test('a compaction counts towards usage', () => {
  expect(decode([{ type: 'compaction_end', result: { usage: used } }])).toEqual([
    { type: 'usage', tokens, costUsd: 0.5 },
  ]);
});

test.each([
  ['401: {"message":"no"}', 401],
  ['OpenAI API error (429): slow down', 429],
  ['{"error":{"code":503}}', 503],
  ['Connection error after 500 ms.', undefined],
])('the last reply failing with %s is a provider fault', (message, status) => {
  expect(decode([failed(message), settled])).toEqual([
    { type: 'fault', source: 'provider', message, status },
    { type: 'end' },
  ]);
});

test('a stop is neither a step nor a fault', () => {
  expect(decode([reply({ stopReason: 'aborted' }), { ...settled, aborted: true }])).toEqual([{ type: 'end' }]);
});

test.each([
  [state({ id: 'm1-large' }), 'p/m1-large'],
  [state({}, 'medium'), '"high" to "medium"'],
  [{ type: 'response', command: 'prompt', success: false, error: 'No API key found' }, 'No API key'],
])('%j is a harness fault that ends the run', (line, message) => {
  expect(decode([line], { variant: 'high' })).toEqual([
    { type: 'fault', source: 'harness', message: expect.stringContaining(message) },
    { type: 'end' },
  ]);
});

test.each([
  ['read', { path: '@/src/a.js' }, { paths: ['/src/a.js'] }],
  ['read', { path: '/h/skills/tidy/SKILL.md' }, { paths: ['/h/skills/tidy/SKILL.md'], skill: 'tidy' }],
  ['read', { path: 7 }, undefined],
  ['write', null, undefined],
  ['grep', { pattern: 'x', glob: '*.js' }, { paths: ['.'], glob: '*.js' }],
  ['find', { pattern: '*.md', path: 'docs' }, { paths: ['docs'], glob: '*.md' }],
  ['ls', {}, { paths: ['.'] }],
  ['bash', { command: 'ls' }, { command: 'ls' }],
])('%s with %j has the target %j', (toolName, args, target) => {
  expect(decode([{ type: 'tool_execution_start', toolCallId: 'c', toolName, args }])).toEqual([
    { type: 'tool_start', id: 'c', name: toolName, input: args, target },
  ]);
});

test('a line of an unknown kind throws, which the core counts', () => {
  expect(() => decode([{ type: 'novelty' }])).toThrow();
});
