import { expect, onTestFinished, test } from 'vitest';
import { createScriptedModel } from '../src/index.js';

const user = { role: 'user', parts: [{ text: 'Go.' }] };
const called = { role: 'model', parts: [{ functionCall: { name: 'read', args: {} } }] };
const result = (response) => ({ role: 'model', parts: [{ functionResponse: { name: 'read', response } }] });

async function play(steps) {
  const requests = [];
  const server = await createScriptedModel({ onRequest: (request) => requests.push(request) }).serve({
    steps,
    wire: 'gemini',
    call: ({ tool, input }) => ({ name: tool.toLowerCase(), input }),
  });
  onTestFinished(() => server.close());
  const post = (body, method = 'generateContent') =>
    fetch(`${server.url}/v1beta/models/m:7b:${method}`, { method: 'POST', body: JSON.stringify(body) });
  const ask = async (...contents) => (await (await post({ contents })).json()).candidates[0].content.parts[0];
  return { requests, post, ask };
}

test('calls and answers to the user move the script on, and results and wake-ups do not', async () => {
  const { ask } = await play([{ tool: 'Read', input: { path: 'a' } }, { say: 'Read it.' }]);
  expect((await ask(user)).functionCall).toMatchObject({ name: 'read', args: { path: 'a' } });
  const history = [user, called, result({ output: 'A' })];
  expect(await ask(...history)).toEqual({ text: 'Read it.' });
  const answered = [...history, { role: 'model', parts: [{ text: 'Read it.' }] }];
  const wakeUp = { role: 'user', parts: [{ text: '<SYSTEM_MESSAGE>A subagent has gone idle.</SYSTEM_MESSAGE>' }] };
  expect(await ask(...answered, wakeUp)).toEqual({ text: 'Read it.' });
  expect(await ask(...answered, user)).toEqual({ text: 'Done.' });
});

test("a stream has Gemini's counts, and the request is recorded in neutral terms", async () => {
  const usage = { input: 1, cache_read: 2, cache_write: 4, output: 8, reasoning: 16 };
  const { post, requests } = await play([{ say: 'Hi.', usage }]);
  const body = {
    contents: [user, result({ output: 'Out.' }), result({ results: [] })],
    systemInstruction: { role: 'user', parts: [{ text: 'Rules.' }] },
    tools: [{ functionDeclarations: [{ name: 'read' }] }, { googleSearch: {} }],
    generationConfig: { thinkingConfig: { thinkingLevel: 'low' } },
  };
  const stream = await (await post(body, 'streamGenerateContent?alt=sse')).text();
  expect(JSON.parse(stream.replace(/^data: /, '')).usageMetadata).toEqual({
    promptTokenCount: 7,
    cachedContentTokenCount: 2,
    candidatesTokenCount: 8,
    thoughtsTokenCount: 16,
    totalTokenCount: 31,
  });
  expect(requests).toMatchObject([
    {
      system: 'Rules.',
      userTexts: ['Go.'],
      tools: ['read'],
      toolResults: ['Out.', '{"results":[]}'],
      model: 'm:7b',
      effort: 'low',
    },
  ]);
});

test("an error is Google's error document", async () => {
  const { post } = await play([{ error: 401 }]);
  expect((await (await post({ contents: [user] })).json()).error).toMatchObject({
    code: 401,
    status: 'UNAUTHENTICATED',
  });
  expect((await post({ contents: [user] }, 'countTokens')).status).toBe(404);
});
