import { expect, onTestFinished, test } from 'vitest';
import { createScriptedModel } from '../src/index.js';

const user = (content) => ({ role: 'user', content });
const replies = (count) => Array.from({ length: count }, () => ({ role: 'assistant', content: null }));

async function play(steps) {
  const requests = [];
  const server = await createScriptedModel({ onRequest: (request) => requests.push(request) }).serve({
    steps,
    wire: 'openai-chat',
    call: ({ tool, input }) => (tool === 'WebFetch' ? undefined : { name: tool.toLowerCase(), input }),
  });
  onTestFinished(() => server.close());
  const send = (body, path = '/chat/completions') => fetch(server.url + path, { method: 'POST', body });
  const post = (messages, extra = {}) => send(JSON.stringify({ model: 'm', messages, ...extra }));
  const ask = async (...messages) => (await (await post(messages)).json()).choices[0].message;
  return { requests, send, post, ask };
}

test('the step comes from the conversation, so asking twice skips nothing', async () => {
  const { ask } = await play([{ tool: 'Read', input: { path: 'a' } }, { say: 'Read it.' }]);
  const first = await ask(user('Go.'));
  expect(first.tool_calls[0].function).toEqual({ name: 'read', arguments: '{"path":"a"}' });
  expect(await ask(user('Go.'))).toEqual(first);
  expect((await ask(user('Go.'), ...replies(1))).content).toBe('Read it.');
  expect((await ask(user('Go.'), ...replies(2))).content).toBe('Done.');
});

test('an error lasts for `times` requests of a conversation, or for ever', async () => {
  const { post } = await play([{ error: 429, times: 2 }, { say: 'Hi.' }, { error: 401 }]);
  const side = await post([user('Write a title.')]);
  expect(side.headers.get('retry-after-ms')).toBe('10');
  expect((await side.json()).error.code).toBe('rate_limit_exceeded');
  const statuses = [];
  for (const count of [0, 0, 0, 1, 1]) statuses.push((await post([user('Go.'), ...replies(count)])).status);
  expect(statuses).toEqual([429, 429, 200, 401, 401]);
});

test('a subagent gets its own steps', async () => {
  const { ask, requests } = await play([
    { tool: 'Agent', input: { prompt: 'Look.' }, steps: [{ say: 'Found.' }] },
    { tool: 'Task', input: { prompt: 'Look.' } },
  ]);
  const delegate = async (count) => {
    const { tool_calls } = await ask(user('Go.'), ...replies(count));
    return (await ask(user(JSON.parse(tool_calls[0].function.arguments).prompt))).content;
  };
  expect([await delegate(0), await delegate(1)]).toEqual(['Found.', 'Done.']);
  expect(requests.map(({ subagent }) => subagent)).toEqual([false, true, false, true]);
});

test('a stream ends with inclusive counts, and the request is recorded in neutral terms', async () => {
  const usage = { input: 1, cache_read: 2, cache_write: 4, output: 8, reasoning: 16 };
  const { post, requests } = await play([{ say: 'Hi.', usage }]);
  const response = await post(
    [
      { role: 'developer', content: 'Rules.' },
      user([{ type: 'text', text: 'Go.' }]),
      { role: 'tool', content: 'Out.' },
    ],
    { stream: true, reasoning_effort: 'low', tools: [{ type: 'function', function: { name: 'read' } }] },
  );
  const frames = (await response.text()).trim().split('\n\n');
  expect(frames.at(-1)).toBe('data: [DONE]');
  expect(JSON.parse(frames.at(-2).slice(6)).usage).toMatchObject({ prompt_tokens: 7, completion_tokens: 24 });
  expect(requests).toMatchObject([
    { system: 'Rules.', userTexts: ['Go.'], tools: ['read'], toolResults: ['Out.'], model: 'm', effort: 'low' },
  ]);
});

test('what cannot be answered is an error that says why', async () => {
  const { send, post } = await play([{ tool: 'WebFetch', input: { url: 'x' } }]);
  const responses = [await send('{'), await send('{}'), await send('{}', '/embeddings'), await post([user('Go.')])];
  expect(responses.map(({ status }) => status)).toEqual([400, 400, 404, 400]);
  const messages = await Promise.all(responses.map(async (response) => (await response.json()).error.message));
  expect(messages.join('|')).toMatch(/JSON.*\|.*messages.*\|.*embeddings.*\|.*WebFetch/s);
});
