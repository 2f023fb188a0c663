import { expect, test } from 'vitest';
import { failure, provider, REAL_KEY, replies } from '../../../test/support/provider.js';
import { before, opened, PATHS } from './support.js';

const NOTHING = {
  input: 0,
  cache_read: 0,
  cache_write: 0,
  output: 0,
  reasoning: 0,
  cache_write_1h: 0,
  web_searches: 0,
};

test.for([
  [
    'anthropic',
    {
      usage: {
        cache_read_input_tokens: 30,
        cache_creation_input_tokens: 50,
        cache_creation: { ephemeral_1h_input_tokens: 40 },
      },
    },
    { input: 100, cache_read: 30, cache_write: 50, cache_write_1h: 40, output: 20 },
  ],
  [
    'chat',
    { usage: { prompt_tokens_details: { cached_tokens: 30 }, completion_tokens_details: { reasoning_tokens: 5 } } },
    { input: 70, cache_read: 30, output: 15, reasoning: 5 },
  ],
  ['chat', { usage: { prompt_cache_hit_tokens: 30 } }, { input: 70, cache_read: 30, output: 20 }],
  [
    'chat',
    { usage: { total_tokens: 125, completion_tokens_details: { reasoning_tokens: 5 } } },
    { input: 100, output: 20, reasoning: 5 },
  ],
  [
    'responses',
    {
      usage: { input_tokens_details: { cached_tokens: 30 } },
      items: [{ type: 'web_search_call', action: { type: 'search' } }],
    },
    { input: 70, cache_read: 30, output: 20, web_searches: 1 },
  ],
  [
    'gemini',
    { usage: { cachedContentTokenCount: 30, thoughtsTokenCount: 5 } },
    { input: 70, cache_read: 30, output: 20, reasoning: 5 },
  ],
])('%s: the reply passes unchanged, and its usage is read: %j', async ([wire, given, usage]) => {
  const reply = replies[wire]({ text: 'é€ split anywhere', ...given });
  // Three bytes at a time, which splits events and characters.
  const { ask, calls } = await before(async (_, response) => {
    response.writeHead(200, reply.headers);
    const bytes = Buffer.from(reply.body);
    for (let at = 0; at < bytes.length; at += 3)
      await new Promise((sent) => response.write(bytes.subarray(at, at + 3), sent));
    response.end();
  });
  expect(await ask(PATHS[wire])).toBe(reply.body);
  expect(calls).toMatchObject([{ reply: { usage: { ...NOTHING, ...usage }, isFinished: true } }]);
  expect(calls[0].blame).toBeUndefined();
});

test('the first event arrives while the provider still holds back the rest', async () => {
  const { headers, body } = replies.anthropic();
  let finish = () => {};
  const { send } = await before((_, response) => {
    response.writeHead(200, headers).write(body.slice(0, 20));
    finish = () => response.end(body.slice(20));
  });
  const reader = (await send(PATHS.anthropic)).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe(body.slice(0, 20));
  finish();
});

test('the provider gets the real key and the same bytes, at its own path and query', async () => {
  const { url, requests } = await provider(replies.chat());
  const { gateway, key, send } = await opened({ baseUrl: `${url}/team/v1?api-version=1` });
  const body = '{ "model":"m",  "n": 1.0 }';
  await send('/chat/completions?beta=true', {}, { body, headers: { authorization: `Bearer ${key}`, 'x-note': key } });
  expect(gateway.url).toMatch(/:\d+\/127\.0\.0\.1\/team\/v1$/);
  expect(requests).toMatchObject([
    {
      url: '/team/v1/chat/completions?api-version=1&beta=true',
      text: body,
      headers: { authorization: `Bearer ${REAL_KEY}`, 'x-note': key },
    },
  ]);
});

test('a provider may serve each API at another base URL', async () => {
  const { url, requests } = await provider(replies.anthropic());
  const { ask } = await opened({ baseUrl: `${url}/api/v1`, urlByWire: { 'anthropic-messages': `${url}/api` } });
  await ask('/v1/messages');
  expect(requests[0].url).toBe('/api/v1/messages');
});

test("a placeholder keeps its key's kind, and is good at its own gateway alone", async () => {
  const [one, other] = [await before(replies.chat()), await before(replies.chat())];
  expect(one.gateway.keys.placeholderFor('sk-ant-oat01-secret')).toMatch(/^sk-ant-oat01-bench-placeholder-\w{32}$/);
  for (const headers of [{ 'x-api-key': other.key }, {}])
    expect((await one.send(PATHS.chat, {}, { headers })).status).toBe(401);
  expect(one.requests).toEqual([]);
});

test('an error that quotes the key reaches the agent without it', async () => {
  const { send, key, calls } = await before(failure(401, `Bad key ${REAL_KEY}`, { 'x-echo': REAL_KEY }));
  const response = await send(PATHS.chat);
  expect([await response.text(), response.headers.get('x-echo')]).toEqual([
    `{"error":{"message":"Bad key ${key}"}}`,
    key,
  ]);
  expect(calls[0].blame.fault).toEqual({ code: 'provider_auth', halts: true, message: `HTTP 401: Bad key ${key}` });
});

test.for([
  ['POST', '/v1/files'],
  ['POST', '/v1/messages/batches'],
  ['POST', '/v1/threads/t/messages'],
  ['POST', '/v1/messages/../organizations/api_keys'],
  ['POST', '/../v1/messages'],
  ['POST', '/v1/alpha/search'],
  ['DELETE', '/v1/responses'],
])('%s %s is no model route', async ([method, path]) => {
  const { send, requests } = await before(replies.chat());
  expect((await send(path, {}, { method })).status).toBe(404);
  expect(requests).toEqual([]);
});

test('counting tokens is forwarded, and is no call', async () => {
  const { ask, calls } = await before({ body: '{"input_tokens":7}' });
  expect(await ask('/v1/messages/count_tokens')).toBe('{"input_tokens":7}');
  expect(calls).toEqual([]);
});

const OWN = { type: 'function', name: 'web_search' };
test.for([
  ['anthropic', { tools: [OWN, { type: 'web_search_20250305' }], mcp_servers: [{}] }],
  ['responses', { tools: [OWN, { type: 'web_search' }, { type: 'mcp' }] }],
  ['chat', { tools: [OWN], web_search_options: {} }],
  ['gemini', { tools: [OWN, { googleSearch: {} }, { urlContext: {} }] }],
])('%s: hosted tools are withheld unless the network is open', async ([wire, body]) => {
  for (const hostedTools of [false, true]) {
    const { ask, requests } = await before(replies[wire](), { hostedTools });
    await ask(PATHS[wire], body);
    expect(requests[0].body).toEqual(hostedTools ? body : { tools: [OWN] });
  }
});

const LINK = 'https://example.com/answer.pdf';
test.for([
  ['anthropic', { messages: [{ content: [{ type: 'document', source: { type: 'url', url: LINK } }] }] }],
  ['responses', { input: [{ content: [{ type: 'input_file', file_url: LINK }] }] }],
  ['chat', { messages: [{ content: [{ image_url: { url: LINK } }] }] }],
  ['gemini', { contents: [{ parts: [{ fileData: { fileUri: LINK } }] }] }],
])('%s: the provider is not asked to download a file', async ([wire, body]) => {
  const { ask, requests } = await before(replies[wire]());
  expect(await ask(PATHS[wire], body)).toContain('closed to files given by URL');
  expect(requests).toEqual([]);
});

test('calls under way count when a further one is judged', async () => {
  const { send, requests, calls, gateway } = await before(undefined, {
    refuse: (underWay) => (underWay > 0 ? 'No more.' : undefined),
  });
  const first = send(PATHS.chat).catch(() => {});
  await expect.poll(() => requests.length).toBe(1);
  expect((await send(PATHS.chat)).status).toBe(400);
  await Promise.all([gateway.close(), first]);
  expect(requests).toHaveLength(1);
  expect(calls).toMatchObject([{ silentMs: expect.any(Number) }]);
});

test.for([
  ['ends early', (response) => response.end()],
  ['is cut', (response) => response.destroy()],
  [
    'reports an overload',
    (response) => response.end('event: error\ndata: {"type":"error","error":{"type":"overloaded_error"}}\n\n'),
  ],
])('a stream that %s is an outage, and its input is still counted', async ([, end]) => {
  const { headers, body } = replies.anthropic();
  const { ask, calls } = await before((_, response) => {
    response.writeHead(200, headers).write(`${body.split('\n\n')[0]}\n\n`, () => end(response));
  });
  await ask(PATHS.anthropic).catch(() => {});
  expect(calls).toMatchObject([
    { blame: { fault: { code: 'provider_unavailable' } }, reply: { usage: { input: 100 } } },
  ]);
});

test('a rate limit that does not lift is passed on in the end', async () => {
  const { send, calls } = await before(failure(429, 'Slow down.', { 'retry-after-ms': '1' }));
  expect((await send(PATHS.chat)).status).toBe(429);
  expect(calls.map(({ retriesInMs }) => retriesInMs)).toEqual([1, 1, 1, 1, 1, undefined]);
});

test('a request past the limit of size is refused', async () => {
  const { send, requests } = await before(replies.chat());
  expect((await send(PATHS.chat, {}, { body: Buffer.alloc(65 * 2 ** 20) })).status).toBe(413);
  expect(requests).toEqual([]);
});
