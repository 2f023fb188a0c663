import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readableInput } from '@bench/core/transcript';
import { scriptedModel } from '@bench/mock-model';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { trial } from '../../../test/support/trial.js';
import acp from '../src/index.js';

const files = { 'agent.mjs': readFileSync(join(import.meta.dirname, 'agent.mjs'), 'utf8') };
const gateway = {
  api: 'openai-chat',
  url: 'http://127.0.0.1:9/v1',
  url_env: 'OWN_URL',
  key_env: 'OWN_KEY',
  model_env: 'OWN_MODEL',
};
const scripted = { mock: [{ say: 'All done.' }] };

function run(behaviour, { options, agent, ...task } = {}) {
  const run = ['node', '{{task_dir}}/agent.mjs', JSON.stringify(behaviour)];
  const settings = { harness: 'acp', options: { run, ...options }, ...agent };
  return trial({ agent: settings, ...task }, files, { plugins: [acp], mockLlm: task.mock && scriptedModel });
}

test('any agent: it is let do what it asks, chunks are joined, calls are named by their kind, and its own usage does not count', async () => {
  const call = (toolCallId, kind, more) => ({ sessionUpdate: 'tool_call', toolCallId, kind, title: kind, ...more });
  const change = (toolCallId, more) => ({ sessionUpdate: 'tool_call_update', toolCallId, ...more });
  const turn = [
    'Let me look.',
    call('1', 'execute'),
    change('1', { status: 'in_progress', rawInput: { command: 'ls' } }),
    call('2', 'read', { name: 'view', status: 'failed', locations: [{ path: 'a.txt' }] }),
    change('1', { status: 'completed', content: [{ type: 'content', content: { type: 'text', text: 'b.txt' } }] }),
    call('3', 'move', { status: 'completed' }),
    { sessionUpdate: 'usage_update', used: 10, size: 99, cost: { amount: 1, currency: 'USD' } },
    'All do',
    { sessionUpdate: 'agent_thought_chunk', content: { type: 'text', text: 'Again.' }, _meta: { retry: true } },
    'All do',
    'ne.',
  ];
  const offer = { authMethods: [{ id: 'token', name: 'Token' }] };
  const { result, events } = await run({ turn, offer, asksPermission: true }, { options: { auth_method: 'token' } });
  expect(result).toMatchObject({
    outcome: 'passed',
    answer: 'All done.',
    metrics: { step_count: null, tokens: null, cost_usd: null, unknown_event_count: 0 },
    network: { mode: 'open' },
    provenance: { harness_version: '4.5.6' },
  });
  expect(events().filter(({ type }) => type === 'tool_call')).toMatchObject([
    { name: 'Read', failed: true, target: { paths: ['a.txt'] } },
    { name: 'Bash', failed: false, target: { command: 'ls' }, output_preview: 'b.txt' },
    { name: 'move' },
    { name: 'Edit', status: 'unresolved' },
  ]);
});

const internal = (message) => ({ turn: ['Well'], error: { code: -32603, message } });

test.each([
  ['a refusal', { stopReason: 'refusal' }, 'refusal'],
  ['a reply that was cut off', { turn: ['Well'], stopReason: 'max_tokens' }, 'output_cap'],
  ['an exit at work', { turn: ['Well'], exit: 0 }, 'crashed'],
  ['an error of its own', internal('no line 503 in a.txt'), 'crashed'],
  ['an exit before any work', { exit: 3 }, 'harness_crash'],
  ['an outage', internal('request failed with status code 503'), 'provider_unavailable'],
  ['a missing login', { offer: { authMethods: [] } }, 'provider_auth'],
])('%s is blamed rightly', async (_, behaviour, ending) => {
  const { result } = await run(behaviour);
  expect(result.error?.code ?? result.stop_reason).toBe(ending);
});

test('an agent that takes no MCP server by HTTP is never prompted', async () => {
  const server = join(import.meta.dirname, '../../../packages/conformance/dist/mcp-server.js');
  const { result } = await run({ turn: ['done'] }, { agent: { mcp_servers: { docs: { run: ['node', server] } } } });
  expect(result).toMatchObject({ outcome: 'error', answer: '' });
  expect(result.error.message).toContain('takes no MCP server by HTTP');
});

test('options.gateway meters an agent, and one that passes the gateway by is an error', async () => {
  const task = { ...scripted, options: { gateway }, limits: { max_tokens: 1000 } };
  expect((await run({ asksModel: true }, task)).result).toMatchObject({
    answer: 'All done.',
    metrics: { tokens: { total: 120 }, cost_source: 'gateway' },
    network: { mode: 'closed' },
  });
  const { result } = await run({ turn: ['done'] }, task);
  expect(result.error.message).toContain("no model call through bench's gateway");
});

const gemini = { run: ['gemini', '--acp'] };

test("Gemini CLI is not started where the workspace's settings would send its calls elsewhere", () => {
  const workspace = project({ '.gemini/settings.json': '{"security": {"auth": {"selectedType": "vertex-ai"}}}' });
  expect(() => acp.harnesses[0].launch({ workspace, settings: { options: gemini } })).toThrow(/selectedType/);
});

test.each([
  [scripted, /options\.gateway.*would call its real model/s],
  [{ limits: { max_tokens: 9 } }, /does not report tokens/],
  [{ options: { gateway }, limits: { max_tool_calls: 9 } }, /does not report tool calls/],
  [{ agent: { model: 'a/b' } }, /does not enforce model/],
  [{ options: { run: ['no-such-agent'] } }, /no-such-agent is not on PATH/],
  [{ options: { run: ['gemini'] } }, /add --acp/],
  [{ options: gemini, agent: { model: 'gemini-3.5-flash' } }, /would ask gemini-3.8-flash/],
  [{ options: { run: ['opencode', 'acp'] }, agent: { model: 'azure/gpt' } }, /does not know where the provider/],
])('%j is refused', async (task, message) => {
  await expect(run({}, task)).rejects.toThrow(message);
});

test('a message that never ends is not held whole', () => {
  const decoder = acp.harnesses[0].decoder({ settings: { options: { run: ['agent'] } } });
  const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'x'.repeat(2 ** 18) } };
  const chunk = { jsonrpc: '2.0', method: 'session/update', params: { update } };
  const events = [{ bench: { type: 'prompted' } }, chunk, chunk, chunk].flatMap((line) =>
    decoder.line(JSON.stringify(line)),
  );
  expect(events.flatMap(({ text }) => text?.length ?? [])).toEqual([2 ** 19]);
});

test('an edit that is reported only at its end, as by Gemini CLI, reads as a diff', async () => {
  const call = { toolCallId: '1', kind: 'edit', title: 'a.txt' };
  const content = [{ type: 'diff', path: 'a.txt', oldText: 'a\nb\n', newText: 'a\nc\n' }];
  const turn = [
    { ...call, sessionUpdate: 'tool_call', status: 'in_progress' },
    { ...call, sessionUpdate: 'tool_call_update', status: 'completed', content },
  ];
  const { events } = await run({ turn });
  expect(readableInput(events().find(({ type }) => type === 'tool_call')).work.text).toBe(' a\n-b\n+c\n');
});
