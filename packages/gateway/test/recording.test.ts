import { expect, test } from 'vitest';
import { failure, replies } from '../../../test/support/provider.js';
import { RecordingWriter, Replay, readRecording } from '../src/index.js';
import { before, opened, PATHS } from './support.js';

const SECRET = 'a-secret-of-many-pieces';
const redact = (text) => text.replaceAll(SECRET, '[redacted]');

async function recording(answer) {
  const lines = [];
  const writer = new RecordingWriter(
    (line) => lines.push(JSON.stringify(line)),
    (data) => JSON.parse(redact(JSON.stringify(data))),
  );
  return { lines, ...(await before(answer, { onCall: (call) => writer.add(call) })) };
}

async function replaying(lines) {
  const missing = [];
  const source = new Replay(await readRecording(lines), {
    redact,
    restore: (text) => text,
    onMissing: (why) => missing.push(why),
  });
  return { source, missing, ...(await opened({ source, baseUrl: 'https://example.com' })) };
}

const chat = (opening, ...results) => ({
  model: 'm',
  messages: [
    { role: 'user', content: opening },
    ...results.flatMap((content) => [{ role: 'assistant' }, { role: 'tool', content }]),
  ],
});

test.for([
  ['anthropic', { call: { name: 'sh', input: { command: SECRET } } }],
  ['chat', { call: { name: 'sh', input: { command: SECRET } } }],
  ['responses', { text: SECRET }],
  ['gemini', { text: SECRET }],
])('%s: a secret that is streamed in pieces is not stored, and the reply still plays', async ([wire, reply]) => {
  const { ask, lines } = await recording(replies[wire](reply));
  await ask(PATHS[wire], { model: 'm', system: SECRET });
  expect(lines.join()).not.toMatch(/a-sec|cret-|ret-o|-many|piece/);
  const replay = await replaying(lines);
  expect(await replay.ask(PATHS[wire])).toContain('[redacted]');
  expect(replay.calls).toMatchObject([{ reply: { isFinished: true, usage: { input: 100, output: 20 } } }]);
});

test('a conversation twice as long takes twice the space, although its cache marker moves', async () => {
  const { ask, lines } = await recording(replies.chat());
  const sizes = [];
  const results = [];
  for (let turn = 0; turn < 200; turn++) {
    const body = chat('Go.', ...results);
    body.messages.at(-1).cache_control = { type: 'ephemeral' };
    await ask(PATHS.chat, body);
    results.push(`result ${turn}`);
    sizes.push(lines.join().length);
  }
  expect(sizes[199] / sizes[99]).toBeLessThan(2.05);
  expect((await readRecording(lines)).at(-1).prompt).toMatchObject({
    opening: 'Go.',
    replies: 199,
    toolResults: ['result 198'],
  });
});

test('each conversation gets its own replies, in whatever order they ask', async () => {
  const { ask, lines } = await recording(({ body }) => replies.chat({ text: body.messages.at(-1).content }));
  for (const body of [chat('main'), chat('left'), chat('right'), chat('left', 'l1'), chat('main', 'm1')])
    await ask(PATHS.chat, body);
  const replay = await replaying(lines);
  for (const body of [chat('main'), chat('right'), chat('left'), chat('main', 'm1')]) {
    expect(await replay.ask(PATHS.chat, body)).toContain(`"content":"${body.messages.at(-1).content}"`);
  }
  expect(replay.source).toMatchObject({ drift: [], repliesLeft: 1 });
});

test('a differing tool result is drift, a differing time is not, and a missing reply is refused', async () => {
  const { ask, lines } = await recording(replies.chat());
  const results = ['Wall time: 0.1 seconds', `same\nold ${SECRET}`];
  for (const turn of [0, 1, 2]) await ask(PATHS.chat, chat('Today is 2026-01-01.', ...results.slice(0, turn)));
  const replay = await replaying(lines);
  const now = ['Wall time: 2.5 seconds', `same\nnew ${SECRET}`, 'more'];
  for (const turn of [0, 1, 2, 3]) await replay.ask(PATHS.chat, chat('Today is 2026-02-02.', ...now.slice(0, turn)));
  expect(replay.source.drift).toEqual([{ call: 3, recorded: 'old [redacted]', replayed: 'new [redacted]' }]);
  expect(replay.missing).toEqual(['the recording has no reply to model call 4, which asks m']);
});

test('a failure is played only where the provider never recovered', async () => {
  const { ask, lines } = await recording([failure(529, 'Busy.'), replies.chat(), failure(529, 'Busy.')]);
  for (const body of [chat('Go.'), chat('Go.'), chat('Go.', 'one')]) await ask(PATHS.chat, body);
  const { send } = await replaying(lines);
  const statuses = [];
  for (const body of [chat('Go.'), chat('Go.', 'one'), chat('Go.', 'one')])
    statuses.push((await send(PATHS.chat, body)).status);
  expect(statuses).toEqual([200, 529, 529]);
});

test('a request that holds only what is new continues the conversation of the reply that it names', async () => {
  const { ask, calls } = await before(replies.responses());
  await ask(PATHS.responses, { input: 'Go.' });
  await ask(PATHS.responses, { input: [], previous_response_id: 'r' });
  await ask(PATHS.responses, { input: 'Other.' });
  expect(calls.map(({ request }) => request.conversation)).toEqual([1, 1, 2]);
});

test('a last line that was cut short is passed over, and any other damage is named', async () => {
  const { ask, lines } = await recording(replies.chat());
  await ask(PATHS.chat, chat('Go.'));
  expect(await readRecording([...lines, '{"type":"ca'])).toHaveLength(1);
  await expect(readRecording(['{"type":"ca', ...lines])).rejects.toThrow('line 1 is damaged');
});
