import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { eventsAgent, trial } from '../../../test/support/trial.js';
import { readableInput } from '../src/records/transcript/inputs.js';
import { subagentsByCall } from '../src/records/transcript/links.js';
import { readTranscript, wholeEvents } from '../src/records/transcript/read.js';
import { Turns } from '../src/records/transcript/turns.js';
import { endOf, withoutEscapes } from '../src/system/text/escapes.js';
import { Tail } from '../src/system/text/tail.js';

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
const lines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

test('a run of release 1 gets its outputs from the raw log, and never a wrong one', async () => {
  const outputs = ['short', `${'é'.repeat(600)} first`, `${'é'.repeat(600)} other`, 'x'.repeat(200_000)];
  const { dir, events, read } = await trial({
    agent: eventsAgent(
      outputs
        .flatMap((output, id) => [
          { type: 'tool_start', id: `${id}`, name: 'sh', input: {} },
          { type: 'tool_end', id: `${id}`, status: 'completed', output },
        ])
        .slice(0, 6),
      `echo '{"type": "tool_start", "id": "3", "name": "sh"}'
       printf '{"type": "tool_end", "id": "3", "status": "completed", "output": "%s"}\\n' $(head -c 200000 /dev/zero | tr '\\0' x)`,
    ),
  });
  const calls = events().filter(({ type }) => type === 'tool_call');
  expect(calls.map(({ output }) => output)).toEqual(outputs);
  for (const { at_ms, ended_at_ms } of calls) expect(ended_at_ms).toBeGreaterThanOrEqual(at_ms);

  writeFileSync(join(dir, 'events.jsonl'), lines(calls.map(({ output: _, ...call }) => call)));
  const derived = async () => (await all(wholeEvents(dir))).map(({ output }) => output);
  expect(await derived()).toEqual(outputs);
  writeFileSync(join(dir, 'stdout.log'), read('stdout.log').replace('first', 'fixed'));
  expect(await derived()).toEqual(outputs.with(1, undefined));
});

test('a reader goes on where it stopped, waits for the end of a line, and starts again with a new attempt', async () => {
  const said = (text) => lines([{ type: 'text', at_ms: 0, text }]);
  const dir = project({ 'events.jsonl': `${said('é')}{\n${said('two').slice(0, 9)}` });
  const file = join(dir, 'events.jsonl');
  let position = null;
  const readOn = async () => {
    const batches = await all(readTranscript(dir, position));
    position = batches.at(-1)?.next ?? position;
    return batches.flatMap(({ events }) => events.map(({ line, text, type }) => `${line} ${text ?? type}`));
  };
  expect(await readOn()).toEqual(['1 é', '2 unknown']);
  expect(await readOn()).toEqual([]);
  appendFileSync(file, said('two').slice(9));
  expect(await readOn()).toEqual(['3 two']);
  renameSync(file, join(dir, 'set-aside'));
  writeFileSync(file, said('anew'));
  expect(await readOn()).toEqual(['1 anew']);
});

test("each step gets the gateway's price and call, in whichever order the two sides report", () => {
  const tokens = (input) => ({ input, cache_read: 0, cache_write: 0, output: 1, reasoning: 0 });
  const metered = (call, input) => ({ type: 'usage', source: 'gateway', call, tokens: tokens(input), cost_usd: call });
  const reported = (input) => ({ type: 'reported_usage', tokens: tokens(input), cost_usd: 99 });
  const step = { type: 'step' };
  const turns = new Turns();
  // The first call asks for a title, and is no step.
  for (const event of [metered(1, 5), metered(2, 100), step, reported(100), step, reported(200), metered(3, 200)]) {
    turns.add({ at_ms: 0, ...event });
  }
  expect(turns.main.map(({ usage, events }) => [usage.call, usage.cost_usd, events])).toEqual([
    [2, 2, []],
    [3, 3, []],
  ]);
  expect(turns.opening.events).toMatchObject([{ call: 1 }]);
});

test('two subagents whose prompts are of one size each get their own call', () => {
  const tokens = (output) => ({ input: 9, cache_read: 0, cache_write: 0, output, reasoning: 0, total: 9 + output });
  const turns = new Turns();
  for (const call of [1, 2]) turns.add({ type: 'usage', at_ms: 0, source: 'gateway', call, tokens: tokens(call) });
  for (const call of [2, 1]) {
    turns.add({ type: 'step', at_ms: 0, subagent: `${call}` });
    turns.add({ type: 'reported_usage', at_ms: 0, subagent: `${call}`, tokens: tokens(call) });
  }
  expect(['1', '2'].map((id) => turns.subagents.get(id)[0].usage.call)).toEqual([1, 2]);
});

test('a subagent is put under a call only when no other could have started it', () => {
  const nesting = (...events) => {
    const turns = new Turns();
    for (const [at_ms, event] of events.entries()) turns.add({ at_ms, ...event });
    return Object.fromEntries(subagentsByCall(turns));
  };
  const start = (ordinal) => ({
    type: 'tool_start',
    ordinal,
    id: `call-${ordinal}`,
    name: 'Agent',
    native_name: 'task',
  });
  const speaks = (subagent) => ({ type: 'text', subagent });
  expect(nesting(start(1), start(2), speaks('call-2'), speaks('call-1'))).toEqual({ 1: 'call-1', 2: 'call-2' });
  expect(nesting(start(1), speaks('a'), start(2), speaks('b'))).toEqual({ 1: 'a', 2: 'b' });
  expect(nesting(start(1), start(2), speaks('a'), speaks('b'))).toEqual({});
});

test.each([
  [{ old_string: 'a\nb', new_string: 'a\nc', replace_all: true }, ' a\n-b\n+c\n', 'replace_all: true'],
  [
    {
      edits: [
        { oldText: 'a', newText: 'b' },
        { oldText: 'c', newText: '' },
      ],
    },
    '-a\n+b\n@@\n-c\n',
    '',
  ],
  [{ content: 'a\nb\n' }, '+a\n+b\n', ''],
  [{ changes: [{ path: 'f', kind: { type: 'add' }, diff: '-a\n' }] }, '*** add f\n+-a\n', ''],
  [{ edits: 'malformed' }, undefined, 'edits: malformed'],
])('the edit %j is a diff, and loses no field', (input, diff, rest) => {
  const shown = readableInput({ name: 'Edit', title: 'f', target: {}, metadata: {}, input });
  expect([shown.work?.text, shown.rest]).toEqual([diff, rest]);
});

test('no cut leaves half of a colour code', () => {
  const pieces = fc.array(fc.constantFrom('_', '\x1b[0m', '\x1b[38;5;196m'));
  fc.assert(
    fc.property(pieces, fc.integer({ min: 1, max: 40 }), (parts, length) => {
      const tail = new Tail(length);
      for (const part of parts) tail.push(Buffer.from(part));
      const text = parts.join('');
      for (const cut of [tail.text(), endOf(text, length), text.slice(0, length)])
        expect(withoutEscapes(cut)).toMatch(/^_*$/);
    }),
  );
});
