import { describe, expect, test } from 'vitest';
import { OpenCodeDecoder } from '../src/decode.js';
import { targetOf } from '../src/tools.js';

const line = (type, part = {}, subagent = false) => ({
  type,
  ...(subagent && { subagent }),
  part: { id: 'prt_1', sessionID: subagent ? 'ses_child' : 'ses_main', messageID: subagent ? 'c1' : 'm1', ...part },
});
const TOKENS = { total: 145, input: 40, output: 30, reasoning: 10, cache: { read: 60, write: 5 } };
const finish = (part = {}, subagent = false) =>
  line('step_finish', { reason: 'stop', cost: 0.5, tokens: TOKENS, ...part }, subagent);
const call = (tool, state, part = {}, subagent = false) =>
  line(state.status === 'running' ? 'tool_start' : 'tool_use', { callID: 'call_1', tool, state, ...part }, subagent);
const error = (name, data) => ({ type: 'error', error: { name, data } });

function decode(lines, variant = undefined) {
  const decoder = new OpenCodeDecoder(variant);
  return [...lines.flatMap((each) => decoder.line(JSON.stringify(each))), ...decoder.end()];
}
const only = (type, lines, variant = undefined) => decode(lines, variant).filter((event) => event.type === type);

describe('steps and usage', () => {
  test('a reply is a step, its text and its disjoint buckets', () => {
    const lines = [line('step_start'), line('reasoning', { text: 'Hm.' }), line('text', { text: 'Hi.' }), finish()];
    expect(decode([{ type: 'model', model: 'acme/m1' }, ...lines])).toEqual([
      { type: 'session', model: 'acme/m1' },
      { type: 'step' },
      { type: 'reasoning', text: 'Hm.' },
      { type: 'text', text: 'Hi.' },
      { type: 'usage', tokens: { input: 40, cache_read: 60, cache_write: 5, output: 30, reasoning: 10 }, costUsd: 0.5 },
    ]);
  });

  test('text that OpenCode writes for the user is neither a step nor an answer', () => {
    expect(decode([line('text', { text: 'Continue.', synthetic: true })])).toEqual([]);
  });

  test('a retry is no new step', () => {
    expect(only('step', [line('step_start'), line('step_start', { id: 'prt_2' }), finish()])).toHaveLength(1);
  });

  test('a call that overtakes the start of its step still follows the step', () => {
    const events = decode([call('bash', { status: 'running' }), line('step_start'), finish()]);
    expect(events.map((event) => event.type)).toEqual(['step', 'tool_start', 'usage']);
  });

  test('no price is no cost, and no usage is no tokens', () => {
    const zero = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };
    expect(only('usage', [finish({ cost: 0, tokens: zero })])).toEqual([{ type: 'usage', tokens: null }]);
  });

  test('a step that was cut short leaves the usage incomplete', () => {
    expect(only('usage', [line('step_start')])).toEqual([{ type: 'usage', tokens: null }]);
  });

  test("a subagent's tokens are counted, or known to be missing", () => {
    const task = call('task', { status: 'completed', output: '', metadata: { sessionId: 'ses_child' } });
    expect(only('usage', [finish({}, true), task, finish()])).toMatchObject([
      { subagent: 'ses_child', tokens: { input: 40 } },
      { subagent: undefined, tokens: { input: 40 } },
    ]);
    expect(only('usage', [task, finish()]).at(-1).tokens).toBeNull();
  });
});

describe('tool calls', () => {
  test('a call starts once, and a command carries its exit code', () => {
    const input = { command: 'exit 3', workdir: 'src' };
    const done = { status: 'completed', input, output: 'no', title: 'exit 3', metadata: { output: 'no', exit: 3 } };
    expect(decode([call('bash', { status: 'running', input }), call('bash', done), finish()]).slice(1, -1)).toEqual([
      { type: 'tool_start', id: 'call_1', name: 'bash', input, target: { command: 'exit 3', cwd: 'src' } },
      {
        type: 'tool_end',
        id: 'call_1',
        status: 'completed',
        output: 'no',
        exitCode: 3,
        title: 'exit 3',
        metadata: { exit: 3 },
      },
    ]);
  });

  test('calls that share an id are kept apart', () => {
    const lines = [call('task', { status: 'running' }), call('read', { status: 'running' }, { id: 'prt_2' }, true)];
    expect(only('tool_start', lines).map((event) => event.id)).toEqual(['call_1', 'prt_2']);
  });

  const unavailable = (tool, rest) => `Model tried to call unavailable tool '${tool}'. ${rest}`;
  const failed = (message) => call('bash', { status: 'error', input: {}, error: message });
  const invalid = (message) => call('invalid', { status: 'completed', input: { tool: 'bash', error: message } });

  test.each([
    ['outside an allowlist', failed(unavailable('invalid', 'Available tools: glob, read.')), 'refused'],
    ['with no tools', failed(unavailable('invalid', 'No tools are available.')), 'refused'],
    ['on a denylist', invalid(unavailable('bash', 'Available tools: invalid, read.')), 'refused'],
    ['malformed under an allowlist', failed(unavailable('invalid', 'Available tools: bash, read.')), 'error'],
    ['malformed', invalid('Invalid input for tool bash: JSON parsing failed'), 'error'],
    ['that fails', failed('No such folder'), 'error'],
    ['that times out', call('bash', { status: 'completed', output: '', metadata: { exit: null } }), 'error'],
  ])('a call %s', (_, input, status) => {
    expect(decode([input]).slice(1, 3)).toMatchObject([{ name: 'bash' }, { status }]);
  });

  const patchText = [
    '*** Begin Patch',
    '*** Add File: new one.js',
    '+*** Delete File: only-content',
    '*** Update File: a.js',
    '*** Move to: b.js',
    '*** Delete File: c.js',
    '*** End Patch',
  ].join('\r\n');

  test.each([
    ['read', { filePath: 'a.js' }, { paths: ['a.js'] }],
    ['write', { filePath: 7 }, {}],
    ['glob', { pattern: '*.md' }, { paths: ['.'], glob: '*.md' }],
    ['grep', { pattern: 'x', path: 'src', include: '*.ts' }, { paths: ['src'], glob: '*.ts' }],
    ['skill', { name: 'deploy' }, { skill: 'deploy' }],
    ['apply_patch', { patchText }, { paths: ['new one.js', 'a.js', 'b.js', 'c.js'] }],
  ])('the target of %s', (tool, input, target) => expect(targetOf(tool, input)).toEqual(target));
});

describe('faults', () => {
  test("the provider's carry their status, and the rest are the harness's", () => {
    expect(decode([error('APIError', { message: 'No', statusCode: 401 }), error('UnknownError', {})])).toEqual([
      { type: 'fault', source: 'provider', message: 'No', status: 401 },
      { type: 'fault', source: 'harness', message: 'UnknownError' },
    ]);
  });

  test('an overflow is a model failure only when the run does not go on', () => {
    const overflow = error('ContextOverflowError', { message: 'Too long' });
    expect(only('model_failure', [overflow, finish()])).toEqual([]);
    expect(only('model_failure', [finish(), overflow])).toMatchObject([{ reason: 'context_overflow' }]);
  });

  test('replies without a finish reason are one fault, once they repeat', () => {
    const replies = (reasons) => reasons.map((reason, index) => finish({ reason, messageID: `m${index}` }));
    expect(only('fault', replies(['unknown', 'unknown', 'tool-calls', 'unknown', 'stop']))).toEqual([]);
    expect(only('fault', replies(Array(9).fill('unknown')))).toMatchObject([{ source: 'provider' }]);
  });

  test('a variant that the observer did not check is a fault', () => {
    expect(only('fault', [line('step_start'), finish()], 'high')).toMatchObject([{ source: 'harness' }]);
    expect(only('fault', [{ type: 'model', model: 'acme/m1' }, finish()], 'high')).toEqual([]);
  });

  test.each(['not json', '{"type":"news"}', '{"type":"text"}'])('%s throws, so the core counts it', (text) => {
    expect(() => new OpenCodeDecoder().line(text)).toThrow();
  });
});
