import { once } from 'node:events';
import { createServer as createHttpServer, request } from 'node:http';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { companyProxy, INTERNAL_HOST, secureServer } from '../../../test/support/company.js';
import { listening, replies } from '../../../test/support/provider.js';
import { covers, FilteringProxy, Outbound } from '../src/index.js';
import { permittedAddresses } from '../src/network/filter.js';
import { opened, PATHS } from './support.js';

test.for([
  ['example.com', 'example.com', 443, true],
  ['example.com', 'example.com', 22, false],
  ['example.com', 'www.example.com', 443, false],
  ['example.com:8443', 'example.com', 8443, true],
  ['example.com:8443', 'example.com', 443, false],
  ['*.example.org', 'a.b.example.org', 80, true],
  ['*.example.org', 'example.org', 80, false],
  ['*.example.org', 'badexample.org', 80, false],
  ['*.example.org', 'example.org.example.com', 80, false],
  ['*.0.0.1', '127.0.0.1', 80, false],
  ['sts.*-*-*.amazonaws.com', 'sts.eu-west-1.amazonaws.com', 443, true],
  ['sts.*-*-*.amazonaws.com', 'sts.s3.amazonaws.com', 443, false],
  ['[::1]:5432', '::1', 5432, true],
])('%s covers %s:%i: %s', ([rule, host, port, expected]) => {
  expect(covers(rule, { host, port })).toBe(expected);
});

// Only the decision is tested here: no name is looked up, and no connection is made.
test.for([
  ['docs.example.org', '93.184.215.14', true],
  ['*.example.org', '93.184.215.14', true],
  ['docs.example.org', '10.0.0.5', true],
  ['*.example.org', '10.0.0.5', false],
  ['docs.example.org', '127.0.0.1', false],
  ['docs.example.org', '::ffff:127.0.0.1', false],
  ['docs.example.org', '0.0.0.0', false],
  ['docs.example.org', '169.254.0.9', false],
])('under %s, a name that leads to %s is let through: %s', async ([rule, address, expected]) => {
  const found = [{ address, family: address.includes(':') ? 6 : 4 }];
  const permitted = await permittedAddresses([rule], { host: 'docs.example.org', port: 443 }, async () => found);
  expect(permitted).toEqual(expected ? found : undefined);
});

async function filtering(rules, { env = {}, resolve } = {}) {
  const seen = [];
  const proxy = new FilteringProxy({
    rules,
    resolve,
    outbound: new Outbound(env),
    onRequest: ({ host }, allowed) => seen.push([host, allowed]),
  });
  const port = await listening(createServer((socket) => proxy.accept(socket)));
  const ask = (options) => request({ host: '127.0.0.1', port, agent: false, ...options }).end();
  return {
    seen,
    async get(path, headers) {
      const [response] = await once(ask({ path, headers }), 'response');
      return `${response.statusCode} ${await text(response)}`;
    },
    async tunnel(path) {
      const [response, socket] = await once(ask({ method: 'CONNECT', path }), 'connect');
      socket.write('GET / HTTP/1.0\r\nhost: tunnel\r\n\r\n');
      return `${response.statusCode} ${(await text(socket).catch(() => '')).split('\r\n').at(-1)}`.trim();
    },
  };
}

const echoingHost = () => listening(createHttpServer(({ headers }, response) => response.end(headers.host)));

test('the proxy reaches an allowed address alone, and names it in the Host header', async () => {
  const [allowed, other] = [await echoingHost(), await echoingHost()];
  const { get, tunnel, seen } = await filtering([`127.0.0.1:${allowed}`]);
  expect(await get(`http://127.0.0.1:${allowed}/`, { host: 'elsewhere.example.com' })).toBe(`200 127.0.0.1:${allowed}`);
  expect(await tunnel(`127.0.0.1:${allowed}`)).toBe('200 tunnel');
  expect(await get(`http://127.0.0.1:${other}/`)).toBe(`403 The network is closed to 127.0.0.1:${other}.\n`);
  expect(await tunnel(`127.0.0.1:${other}`)).toMatch(/^403/);
  expect(await get('/no-host')).toMatch(/^502/);
  expect(seen.map(([, isAllowed]) => isAllowed)).toEqual([true, true, false, false]);
});

test('an allowed name that leads to a server on this machine is refused', async () => {
  const port = await echoingHost();
  const { get, tunnel } = await filtering([`docs.example.org:${port}`], {
    resolve: async () => [{ address: '127.0.0.1', family: 4 }],
  });
  expect(await get(`http://docs.example.org:${port}/`)).toMatch(/^403/);
  expect(await tunnel(`docs.example.org:${port}`)).toMatch(/^403/);
});

describe("a company's network", () => {
  test('allowed hosts are reached through its proxy, with its login', async () => {
    const company = await companyProxy(await echoingHost());
    const env = { HTTPS_PROXY: company.url, http_proxy: company.url };
    const { get, tunnel } = await filtering(['docs.example.org'], { env, resolve: async () => [] });
    expect(await get('http://docs.example.org/a')).toBe('200 proxied docs.example.org');
    expect(await tunnel('docs.example.org:443')).toBe('200 tunnel');
    expect(company.asked).toEqual([
      ['http://docs.example.org/a', 'user:p@ss'],
      ['docs.example.org:443', 'user:p@ss'],
    ]);
  });

  test.for(['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'])('the gateway uses its proxy, and trusts %s', async (variable) => {
    const { port, certificate } = await secureServer(replies.chat());
    const company = await companyProxy(port);
    const { ask, calls } = await opened({
      baseUrl: `https://${INTERNAL_HOST}`,
      env: { https_proxy: company.url, [variable]: certificate },
    });
    await ask(PATHS.chat);
    expect(calls).toMatchObject([{ reply: { isFinished: true } }]);
    expect(company.asked).toEqual([[`${INTERNAL_HOST}:443`, 'user:p@ss']]);
  });

  test('a certificate that is not trusted halts', async () => {
    const { port } = await secureServer(replies.chat());
    const { send, calls } = await opened({ baseUrl: `https://127.0.0.1:${port}` });
    expect((await send(PATHS.chat)).status).toBe(502);
    expect(calls[0].blame.fault).toMatchObject({
      code: 'provider_error',
      halts: true,
      message: expect.stringContaining('certificate'),
    });
  });

  test.for([
    ['example.com', 'https://api.example.com', false],
    ['.example.com, other.org', 'https://example.com', false],
    ['example.com', 'https://badexample.com', true],
    ['example.com:8443', 'https://example.com', true],
    ['10.0.0.0/8', 'https://10.1.2.3', false],
    ['10.0.0.0/8,', 'https://11.1.2.3', true],
    ['*', 'https://example.com', false],
    ['', 'https://localhost', false],
  ])('under NO_PROXY=%s, %s takes the proxy: %s', async ([NO_PROXY, url, expected]) => {
    const proxy = await new Outbound({ HTTPS_PROXY: 'proxy.example.com:3128', NO_PROXY }).proxyFor(new URL(url));
    expect(proxy?.origin).toBe(expected ? 'http://proxy.example.com:3128' : undefined);
  });
});
