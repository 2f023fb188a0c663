// A harness must send the same through the gateway as it sends to its provider. A proxy of the test's own leads both
// to a stand-in that has a certificate for the provider's name.
import { expect, test } from 'vitest';
import { agentHarness } from './support/agents.js';
import { EVERY_CASE } from './support/cases.js';
import { companyProxy, secureServer } from './support/company.js';
import { atProvider, replies } from './support/provider.js';
import { trial } from './support/trial.js';

/** Ids and times, which differ between any two runs. */
const VOLATILE =
  /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,}|ses_\w+|cch=\w+|\d{4}-\d\d-\d\dT[\d:.]+|-?\d{9,}(\.\d+)?/g;
/** These describe one connection. */
const TRANSPORT = /^(connection|accept-encoding|content-length)$/;

const HOSTED_SEARCH = { 'claude-code': 'WebSearch', codex: 'web_search', antigravity: 'search_web' };

/** Each value by its path. */
function leavesOf(value, path) {
  if (typeof value !== 'object' || value === null) return [[path, String(value).replace(VOLATILE, '*')]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, `${path}.${key}`));
}

async function firstRequest(agent, wire, { adapter, network = 'open' } = {}) {
  const requests = [];
  const { port, certificate } = await secureServer(({ method, url, headers }, body) => {
    if (method !== 'POST' || !/\/messages\b|\/responses$|enerateContent/.test(url)) return { status: 404 };
    requests.push({
      url,
      headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !TRANSPORT.test(name))),
      body: JSON.parse(body),
    });
    return replies[wire]();
  });
  const { url } = await companyProxy(port);
  const direct = { ANTHROPIC_BASE_URL: undefined, OPENAI_BASE_URL: undefined, GOOGLE_GEMINI_BASE_URL: undefined };
  atProvider('', {
    ...direct,
    https_proxy: url,
    no_proxy: '',
    NO_PROXY: '',
    NODE_EXTRA_CA_CERTS: certificate,
    SSL_CERT_FILE: certificate,
  });
  const plugins = [{ name: 'p', spiVersion: 1, harnesses: [{ ...agentHarness(agent.harness), ...adapter }] }];
  const { result } = await trial(
    { agent, network, prompt: 'Work. '.repeat(20_000), limits: { timeout_seconds: 60 } },
    {},
    { plugins },
  );
  expect(result.error).toBeNull();
  expect([result.outcome, result.metrics.cost_source === 'gateway', requests.length]).toEqual(['passed', !adapter, 1]);
  expect(result.network.refused).toEqual([]);
  return new Map(leavesOf(requests[0], 'request'));
}

const SAME_WIRES = [
  ['pi', 'anthropic/claude-sonnet-4-6', 'anthropic', []],
  ['pi', 'openai/gpt-5.5', 'responses', []],
  ['opencode', 'anthropic/claude-sonnet-4-6', 'anthropic', []],
];

// docs/gateway.md lists the differences that remain.
test.for([
  [
    'claude-code',
    'claude-sonnet-4-6',
    'anthropic',
    ['request.headers.anthropic-beta', 'request.body.metadata.user_id'],
  ],
  ['codex', 'gpt-5.5', 'responses', ['request.headers.x-codex-installation-id']],
  ['antigravity', 'gemini-2.5-flash', 'gemini', []],
  ...(EVERY_CASE ? SAME_WIRES : []),
])(
  '%s with %s sends the same, and has a hosted search only on an open network',
  async ([harness, model, wire, expected]) => {
    const direct = await firstRequest({ harness, model }, wire, { adapter: { provider: undefined } });
    const carried = await firstRequest({ harness, model }, wire);
    const paths = [...new Set([...direct.keys(), ...carried.keys()])].filter(
      (path) => direct.get(path) !== carried.get(path),
    );
    expect(paths).toEqual(expected);

    const tool = HOSTED_SEARCH[harness];
    if (!tool) return;
    const closed = await firstRequest({ harness, model }, wire, { network: 'closed' });
    const offers = (request) =>
      [...request].some(([path, value]) => /tools\..*(name|type)$/.test(path) && value === tool);
    expect({ open: offers(carried), closed: offers(closed) }, tool).toEqual({ open: true, closed: false });
  },
);
