import { expect, onTestFinished, test } from 'vitest';
import { createScriptedModel } from '../src/index.js';

test('a reply of two calls is one step, and a request is read in the common terms', async () => {
  const requests = [];
  const server = await createScriptedModel({ onRequest: (request) => requests.push(request) }).serve({
    wire: 'openai-responses',
    steps: [
      { tool: 'Bash', input: { command: 'ls' } },
      { say: 'Second.', usage: { input: 1, cache_read: 2, cache_write: 4, output: 8, reasoning: 16 } },
    ],
    call: () => ({ name: 'team.start', input: { a: 1 }, next: { name: 'exec', input: 'text' } }),
  });
  onTestFinished(() => server.close());
  const ask = async (body) =>
    (await fetch(`${server.url}/responses`, { method: 'POST', body: JSON.stringify({ model: 'm', ...body }) })).json();

  const { output } = await ask({ input: 'Go.' });
  expect(output).toMatchObject([
    { type: 'function_call', namespace: 'team', name: 'start', arguments: '{"a":1}' },
    { type: 'custom_tool_call', name: 'exec', input: 'text' },
  ]);
  const second = await ask({
    instructions: 'Base.',
    tools: [{ type: 'web_search' }],
    input: [
      {
        type: 'additional_tools',
        tools: [{ type: 'namespace', name: 'n', tools: [{ type: 'custom', name: 'exec' }] }],
      },
      { role: 'developer', content: [{ text: 'More.' }] },
      { role: 'user', content: 'Go.' },
      ...output,
      { type: 'function_call_output', output: 'ok' },
    ],
  });
  expect(second).toMatchObject({
    output: [{ content: [{ text: 'Second.' }] }],
    usage: { input_tokens: 7, output_tokens: 24 },
  });
  expect(requests[1]).toMatchObject({
    system: 'Base.\nMore.',
    userTexts: ['Go.'],
    tools: ['web_search', 'exec'],
    toolResults: ['ok'],
  });
});
