import { expect, onTestFinished, test } from 'vitest';
import { createScriptedModel } from '../src/index.js';

test('the Messages API is served whole, streamed and as an error', async () => {
  const requests = [];
  const usage = { input: 1, cache_read: 2, cache_write: 4, output: 8, reasoning: 16 };
  const server = await createScriptedModel({ onRequest: (request) => requests.push(request) }).serve({
    steps: [
      { tool: 'Read', input: { path: 'a' }, usage },
      { error: 529, times: 1 },
      { say: 'Hi.', usage },
    ],
    wire: 'anthropic-messages',
    call: ({ tool, input }) => ({ name: tool, input }),
  });
  onTestFinished(() => server.close());
  const post = (messages, stream) =>
    fetch(`${server.url}/v1/messages?beta=true`, {
      method: 'POST',
      body: JSON.stringify({ model: 'm', system: 'Rules.', messages, stream }),
    });
  const counts = { input_tokens: 1, cache_read_input_tokens: 2, cache_creation_input_tokens: 4, output_tokens: 24 };

  const opening = { role: 'user', content: 'Go.' };
  const first = await (await post([opening])).json();
  expect(first).toMatchObject({ content: [{ type: 'tool_use', name: 'Read', input: { path: 'a' } }], usage: counts });

  const result = { role: 'user', content: [{ type: 'tool_result', content: 'Out.' }] };
  const messages = [opening, { role: 'assistant', content: first.content }, result];
  expect((await (await post(messages)).json()).error.type).toBe('overloaded_error');

  const stream = await (await post(messages, true)).text();
  const events = [...stream.matchAll(/^data: (.*)/gm)].map(([, data]) => JSON.parse(data));
  expect(events[2].delta).toEqual({ type: 'text_delta', text: 'Hi.' });
  expect(events.at(-2)).toMatchObject({ delta: { stop_reason: 'end_turn' }, usage: counts });
  expect(requests.at(-1)).toMatchObject({ system: 'Rules.', userTexts: ['Go.'], toolResults: ['Out.'], replyCount: 1 });
});
