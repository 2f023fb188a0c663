import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { observerSource } from '../src/observer.js';

const sessionID = 'ses_main';
const part = (type, id, fields) => ({ type, id, sessionID, ...fields });
const error = { name: 'ContextOverflowError' };
const STORY = [
  ['error', { error }],
  ['text', { part: part('text', 'p1', { time: { end: 1 } }) }],
  ['step_finish', { part: part('step-finish', 'p2') }],
  ['error', { error }],
  ['tool_start', { part: part('tool', 'p3', { state: { status: 'running' } }) }],
  ['tool_use', { part: part('tool', 'p3', { state: { status: 'completed' } }) }],
];

const heard = STORY.map(([type, fields]) => {
  const event = {
    type: type === 'error' ? 'session.error' : 'message.part.updated',
    properties: { sessionID, ...fields },
  };
  return `await plugin.event(${JSON.stringify({ event })});`;
});
const printed = STORY.map(([type, fields]) =>
  type === 'tool_start' ? '' : `process.stdout.write(${JSON.stringify(`${JSON.stringify({ type, ...fields })}\n`)});`,
);

function output(statements) {
  const source = observerSource({ provider: 'acme', id: 'm1' });
  const input = [source, 'const plugin = await BenchObserver();', ...statements].join('\n');
  return execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
}

test.for([
  ['long after the plugin hears it', [...heard, ...printed]],
  ['before the plugin hears it', printed.flatMap((statement, index) => [statement, heard[index]])],
  ['too late for a stop', heard],
])('each event stands once and in order when OpenCode prints it %s', ([, statements]) => {
  const lines = output(statements).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(STORY.map(([type, fields]) => ({ type, ...fields })));
});

test('output that is no event is kept', () => {
  expect(output(["process.stdout.write('plain\\n');"])).toBe('plain\n');
});
