import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { listening } from '../../../test/support/provider.js';
import { Outbound, openMcpRelay } from '../src/index.js';

const open = async (path, handle) =>
  openMcpRelay({
    upstream: {
      url: `http://127.0.0.1:${await listening(createServer(handle))}${path}`,
      headers: { 'x-key': 'k' },
      outbound: new Outbound({}),
    },
    offers: () => true,
    startTimeoutMs: 300,
    signal: new AbortController().signal,
  });

test.each(['/mcp', '/sse'])('a server at %s that never answers is given up on', async (path) => {
  await expect(open(path, () => {})).rejects.toThrow('did not list its tools in 0.3 s');
});

test('a redirect is followed within the server, and its headers go nowhere else', async () => {
  const asked = [];
  const elsewhere = await listening(createServer((_, response) => asked.push('elsewhere') && response.end()));
  const opening = open('/mcp', ({ url, headers }, response) => {
    asked.push(`${url} ${headers['x-key']}`);
    response.writeHead(307, { location: url === '/mcp' ? '/mcp/' : `http://127.0.0.1:${elsewhere}/` }).end();
  });
  await expect(opening).rejects.toThrow();
  expect([...new Set(asked)]).toEqual(['/mcp k', '/mcp/ k']);
});
