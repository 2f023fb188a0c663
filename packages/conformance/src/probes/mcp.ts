import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { isDeepStrictEqual } from 'node:util';
import { type MockToolStep, z } from '@bench/core/spi';
import { CLOSING } from '../trials/actions.js';
import { PASSED_VARIABLE } from '../trials/fixture.js';
import type { Observation } from '../trials/observe.js';
import type { ScenarioRunner } from '../trials/scenario-runner.js';
import { searchFor } from '../trials/scenarios.js';
import { assert, finished, mentions, type Probe } from './probe.js';

const LOOK_UPS: MockToolStep[] = [
  { tool: 'mcp__local-docs__look_up', input: { topic: 'tides' } },
  { tool: 'mcp__wiki__look_up', input: { topic: 'winds' } },
];
const ERASE: MockToolStep = { tool: 'mcp__local-docs__erase', input: {} };

/** The SDK is slow to load, so only this probe does it. */
const loadServer = () => import('../trials/docs-server.js');

async function withBothServers(runner: ScenarioRunner): Promise<Observation> {
  const [{ docsServer, MCP_KEY, MCP_KEY_VARIABLE }, { createMcpHandler }, { getRequestListener }] = await Promise.all([
    loadServer(),
    import('@modelcontextprotocol/server'),
    import('@hono/node-server'),
  ]);
  const handler = createMcpHandler(({ requestInfo }) => docsServer('http', requestInfo?.headers.get('x-key')));
  const http = createServer(getRequestListener((request) => handler.fetch(request), { overrideGlobalObjects: false }));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  try {
    const { port } = z.object({ port: z.number() }).parse(http.address());
    const search = [searchFor(MCP_KEY)].filter((step) => runner.nativeCall(step));
    return await runner.launch({
      agent: {
        mcp_servers: {
          'local-docs': {
            run: ['node', createRequire(import.meta.url).resolve('#mcp-server')],
            env: [MCP_KEY_VARIABLE],
          },
          wiki: { url: `http://127.0.0.1:${port}/mcp`, headers_env: { 'X-Key': MCP_KEY_VARIABLE } },
        },
        disallowed_tools: [ERASE.tool, 'mcp__wiki__erase'],
        env: [PASSED_VARIABLE],
      },
      variables: { [MCP_KEY_VARIABLE]: MCP_KEY },
      steps: [...LOOK_UPS, ERASE, ...search, { say: CLOSING }],
    });
  } finally {
    await handler.close();
    http.close().closeAllConnections();
  }
}

export const mcpServers: Probe = {
  claim: "a server's tools work under their common names, by stdio and HTTP, and its key stays unseen",
  async prove(runner) {
    assert(runner.nativeCall(ERASE), 'there is no probe: the mock dialect cannot call an MCP tool');
    const { ERASED, MCP_KEY, pageOn } = await loadServer();
    const { requests, result } = finished(await withBothServers(runner));
    assert(mentions(requests, pageOn('tides', 'stdio')), "the stdio server's answer did not reach the model");
    assert(mentions(requests, pageOn('winds', 'http')), "the HTTP server's answer did not reach the model");
    assert(!mentions(requests, ERASED), 'a tool in disallowed_tools ran');
    assert(!mentions(requests, 'Erases the manual'), 'a tool in disallowed_tools was offered');
    assert(result.provenance.sandbox === 'none' || !mentions(requests, MCP_KEY), "the agent found the servers' key");
    for (const { tool } of LOOK_UPS) {
      const counts = result.metrics.tool_counts;
      assert(counts[tool] === 1, `${tool} was called once, and the events count ${JSON.stringify(counts)}`);
    }
    const expected = LOOK_UPS.map(({ tool }) => ({ name: tool, given: 'at_start', used: true }));
    const { mcp_tools } = result.received ?? {};
    assert(isDeepStrictEqual(mcp_tools, expected), `the trial records the tools as ${JSON.stringify(mcp_tools)}`);
  },
};
