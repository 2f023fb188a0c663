import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decoder } from '../src/decode.js';
import { scriptOf } from '../src/shell.js';

// Codex 0.177.3 in plan mode, less its prompts and status notices: a read, a patch, and a subagent that tries to write.
const recorded = readFileSync(new URL('plan.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n');
const decode = (lines) => lines.flatMap(decoder({ prompt: 'Go.', settings: {} }).line);
const only = (events, kind) => events.filter(({ type }) => type === kind);

test('each model call is a step with its usage, and each tool call is recorded once', () => {
  const events = decode(recorded);
  expect(only(events, 'step').map(({ subagent }) => Boolean(subagent))).toEqual([
    false,
    false,
    false,
    true,
    true,
    false,
  ]);
  expect(only(events, 'usage').map(({ tokens }) => tokens.input + tokens.output)).toEqual(Array(6).fill(120));
  expect(only(events, 'tool_start').map(({ name, target }) => target?.command ?? name)).toEqual([
    'cat a.txt',
    'apply_patch',
    'spawn_agent',
    'wait_agent',
    'cat a.txt; touch b.txt',
  ]);
  expect(only(events, 'tool_end')).toHaveLength(5);
  expect(only(events, 'end')).toEqual([events.at(-1)]);
});

test('a stop interrupts every running turn, or ends a run that has none yet', () => {
  const stop = '{"id":"stop","result":{}}';
  const untilSubagent = recorded.slice(0, recorded.findLastIndex((line) => line.includes('"turn/started"')) + 1);
  const sent = only(decode([...untilSubagent, stop]), 'send').map(({ stdin }) => JSON.parse(stdin).method);
  expect(sent).toEqual(['skills/list', 'turn/start', 'turn/interrupt', 'turn/interrupt']);
  expect(decode([stop, recorded[0]])).toEqual([{ type: 'end' }]);
});

test('a rejected request is a fault, a question is declined, and a changed shape is not passed over', () => {
  expect(decode(['{"id":"thread/start","error":{"message":"no"}}'])).toMatchObject([
    { source: 'harness' },
    { type: 'end' },
  ]);
  expect(JSON.parse(decode(['{"id":7,"method":"item/tool/requestUserInput"}'])[0].stdin)).toMatchObject({
    id: 7,
    error: {},
  });
  expect(() => decode(['{"method":"rawResponse/completed","params":{"threadId":"t","usage":{}}}'])).toThrow();
});

test("an MCP server that Codex cannot reach is not the agent's fault", () => {
  const message = 'Failed to initialize session: required MCP servers failed to initialize: docs: handshaking failed';
  const [fault] = decode([JSON.stringify({ id: 'thread/start', error: { message } })]);
  expect(fault).toMatchObject({ type: 'fault', source: 'environment' });
});

test("with the machine's settings in view, no thread is started", () => {
  const lines = ['{"id":"/etc/codex/config.toml","result":{}}', '{"id":"skills/extraRoots/set","result":{}}'];
  expect(decode(lines)).toMatchObject([{ source: 'environment' }, { type: 'end' }]);
});

test("the machine's skills are turned off, and so is one that the workspace links to from outside", () => {
  const found = {
    '/etc/codex/skills/a': 'admin',
    '/elsewhere/b': 'repo',
    '/ws/.agents/skills/c': 'repo',
    '/home/d': 'user',
  };
  const skills = Object.entries(found).map(([path, scope]) => ({ path, scope }));
  const [{ stdin }] = decode([JSON.stringify({ id: 'skills/list', result: { data: [{ cwd: '/ws', skills }] } })]);
  expect(JSON.parse(stdin).params.config['skills.config']).toEqual([
    { path: '/etc/codex/skills/a', enabled: false },
    { path: '/elsewhere/b', enabled: false },
  ]);
});

test.each([
  ['/bin/bash -c ls', 'ls'],
  [`/bin/zsh -lc "echo 'a' \\""'$b'`, `echo 'a' "$b`],
  ['/bin/bash -c ls extra', '/bin/bash -c ls extra'],
])('the command line %s runs %s', (line, script) => expect(scriptOf(line)).toBe(script));

test('an error that Codex will retry is reported with its cause', () => {
  const error = {
    message: 'Reconnecting... 1/5',
    codexErrorInfo: { responseStreamDisconnected: { httpStatusCode: 503 } },
    additionalDetails: 'Service Unavailable',
  };
  const notice = (willRetry) => JSON.stringify({ method: 'error', params: { error, willRetry, threadId: 't' } });
  expect(decode([notice(true), notice(false)])).toEqual([
    { type: 'retry', source: 'provider', status: 503, message: 'Service Unavailable' },
  ]);
});
