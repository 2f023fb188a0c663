import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';

export const REAL_KEY = 'sk-test-0123456789abcdefghij';

const sse = (events) => ({
  headers: { 'content-type': 'text/event-stream' },
  body: events
    .map(
      (data) =>
        `${data.type ? `event: ${data.type}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`,
    )
    .join(''),
});

/** Streamed replies on each wire. A reply has `text`, or a `call` with a name and input. */
export const replies = {
  anthropic({
    text = 'done',
    call,
    stop = call ? 'tool_use' : 'end_turn',
    model = 'claude-sonnet-4-6',
    usage = {},
  } = {}) {
    const id = `msg_${Math.random().toString(36).slice(2)}`;
    const counts = { input_tokens: 100, output_tokens: 20, ...usage };
    const block = call
      ? { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} }
      : { type: 'text', text: '' };
    const pieces = (call ? JSON.stringify(call.input) : text).match(/.{1,5}/gs);
    return sse([
      {
        type: 'message_start',
        message: { id, type: 'message', role: 'assistant', model, content: [], usage: { ...counts, output_tokens: 1 } },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      ...pieces.map((piece) => ({
        type: 'content_block_delta',
        index: 0,
        delta: call ? { type: 'input_json_delta', partial_json: piece } : { type: 'text_delta', text: piece },
      })),
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: stop }, usage: { output_tokens: counts.output_tokens } },
      { type: 'message_stop' },
    ]);
  },
  chat({ text = 'done', call, stop = call ? 'tool_calls' : 'stop', model = 'gpt-5.5', usage = {} } = {}) {
    const chunk = (delta, finish_reason = null) => ({ id: 'c', model, choices: [{ index: 0, delta, finish_reason }] });
    const opening = call && {
      index: 0,
      id: `call_${Math.random()}`,
      type: 'function',
      function: { name: call.name, arguments: '' },
    };
    const pieces = (call ? JSON.stringify(call.input) : text).match(/.{1,5}/gs);
    return sse([
      chunk({ role: 'assistant', tool_calls: opening && [opening] }),
      ...pieces.map((piece) =>
        chunk(call ? { tool_calls: [{ index: 0, function: { arguments: piece } }] } : { content: piece }),
      ),
      chunk({}, stop),
      { id: 'c', model, choices: [], usage: { prompt_tokens: 100, completion_tokens: 20, ...usage } },
      '[DONE]',
    ]);
  },
  responses({ text = 'done', incomplete, error, model = 'gpt-5.5', usage = {}, items = [] } = {}) {
    const message = {
      type: 'message',
      id: 'm',
      role: 'assistant',
      status: 'completed',
      content: [{ type: 'output_text', text, annotations: [] }],
    };
    const output = error ? [] : [...items, message];
    const status = error ? 'failed' : incomplete ? 'incomplete' : 'completed';
    const counts = error ? undefined : { input_tokens: 100, output_tokens: 20, total_tokens: 120, ...usage };
    const response = {
      id: 'r',
      model,
      status,
      output,
      usage: counts,
      error,
      incomplete_details: incomplete && { reason: incomplete },
    };
    return sse(
      [
        { type: 'response.created', response: { id: 'r', model } },
        ...output.flatMap((item, output_index) => [
          {
            type: 'response.output_item.added',
            output_index,
            item: item === message ? { ...item, content: [] } : item,
          },
          ...(item === message ? text.match(/.{1,5}/gs) : []).map((delta) => ({
            type: 'response.output_text.delta',
            item_id: 'm',
            output_index,
            content_index: 0,
            delta,
          })),
          { type: 'response.output_item.done', output_index, item },
        ]),
        { type: `response.${status}`, response },
      ].map((event, sequence_number) => ({ ...event, sequence_number })),
    );
  },
  gemini({ text = 'done', stop = 'STOP', model = 'gemini-2.5-flash', usage = {} } = {}) {
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120, ...usage };
    const pieces = text.match(/.{1,5}/gs);
    return sse(
      pieces.map((piece, index) => ({
        candidates: [
          {
            index: 0,
            content: { role: 'model', parts: [{ text: piece }] },
            ...(index === pieces.length - 1 && { finishReason: stop }),
          },
        ],
        usageMetadata,
        modelVersion: model,
      })),
    );
  },
};

export const failure = (status, error, headers = {}) => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify({ error: typeof error === 'string' ? { message: error } : error }),
});

/** Starts a server on loopback for one test. */
export async function listening(server, host = '127.0.0.1') {
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => {
    server.closeAllConnections?.();
    server.close();
  });
  return server.address().port;
}

/**
 * A stand-in for a provider. `answer` is a reply, a list of them whose last one repeats, or a function of the request.
 * For no reply, the request is left open.
 */
export async function provider(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const text = String(await buffer(request));
    const seen = {
      method: request.method,
      url: request.url,
      headers: request.headers,
      text,
      body: text && JSON.parse(text),
    };
    const answers = [answer].flat();
    const due = answers[Math.min(requests.push(seen), answers.length) - 1];
    const reply = typeof due === 'function' ? await due(seen, response) : due;
    if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  return { url: `http://127.0.0.1:${await listening(server)}`, requests };
}

/** Sets variables for one test. */
export function withVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Sends every provider that has a variable for it to a stand-in, with a key. */
export function atProvider(url, more = {}) {
  const keys = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'];
  withVariables({
    ...Object.fromEntries(keys.map((name) => [name, REAL_KEY])),
    ...{ ANTHROPIC_AUTH_TOKEN: undefined, ANTHROPIC_OAUTH_TOKEN: undefined, CLAUDE_CODE_OAUTH_TOKEN: undefined },
    ...{ ANTHROPIC_BASE_URL: url, OPENAI_BASE_URL: `${url}/v1`, GOOGLE_GEMINI_BASE_URL: url },
    ...more,
  });
}

/** For the harness `caller`: has it run each command, and then answers with all that they printed. */
export function running(...commands) {
  return ({ body: { messages } }) => {
    const printed = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    const command = commands[printed.length];
    return replies.chat(command ? { call: { name: 'sh', input: { command } } } : { text: `done ${printed.join('')}` });
  };
}
