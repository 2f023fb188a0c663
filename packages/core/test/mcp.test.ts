import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';
import { listening } from '../../../test/support/provider.js';
import { chatAgent, shellAgent, trial } from '../../../test/support/trial.js';

const SERVER = join(ROOT, 'packages/conformance/dist/mcp-server.js');
const docs = { run: ['node', SERVER], env: ['CONFORMANCE_MCP_KEY'] };

beforeEach(() => {
  vi.stubEnv('CONFORMANCE_MCP_KEY', 'conformance-mcp-key').stubEnv('WIKI', 'Bearer abcdefgh12345');
  onTestFinished(vi.unstubAllEnvs);
});

const ask = (method, params) =>
  `curl -s -H 'content-type: application/json' -H 'accept: application/json, text/event-stream' -d '${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}' $MCP_docs`;
const call = (name) => ask('tools/call', { name, arguments: { topic: 'tides' } });
const withServer = (server, { agent, ...task } = {}, files = {}) =>
  trial({ ...task, agent: { ...chatAgent, mcp_servers: { docs: server }, ...agent } }, files);

test('an allowlist holds even against an agent that calls the server by hand', async () => {
  const { result } = await withServer(docs, {
    agent: { allowed_tools: ['mcp__docs__look_up'] },
    network: 'closed',
    prompt: [ask('tools/list'), call('look_up'), call('erase')].join('; '),
  });
  expect(result.answer).toMatch(/"name":"look_up".*tides-by-stdio.*There is no tool erase/s);
  expect(result.answer).not.toContain('"name":"erase"');
});

test.each([
  [
    { run: ['sh', './server.sh'], env: docs.env },
    {},
    /"docs" did not start: it exited 3\s+No index: \[redacted:CONFORMANCE_MCP_KEY\]/,
  ],
  [{ run: ['no-such-server'] }, {}, /"docs" did not start: .*no-such-server/s],
  [{ ...docs, env: ['UNSET_TOKEN'] }, {}, /"docs" needs UNSET_TOKEN, which is not set/],
  [docs, { disallowed_tools: ['mcp__docs__eraze'] }, /has no tool "eraze".*"erase"/],
])('the agent is not started with the server %j', async (server, agent, message) => {
  const files = { 'server.sh': 'echo "No index: $CONFORMANCE_MCP_KEY" >&2; exit 3' };
  const { result, read } = await withServer(server, { agent }, files);
  expect(result).toMatchObject({
    outcome: 'error',
    error: { code: 'server_failed', message: expect.stringMatching(message) },
  });
  expect(read('stdout.log')).toBe('');
});

test('an HTTP server that refuses the header says so, and its token is not stored', async () => {
  const server = createServer((request, response) =>
    response.writeHead(403).end(`Unknown token ${request.headers.authorization.split(' ')[1]}`),
  );
  const wiki = { url: `http://127.0.0.1:${await listening(server)}/mcp`, headers_env: { Authorization: 'WIKI' } };
  const { result } = await trial({ agent: { ...chatAgent, mcp_servers: { wiki } } });
  expect(result.error.message).toMatch(/"wiki" did not start: .*(403|Unknown token)/s);
  expect(result.error.message).not.toContain('abcdefgh12345');
});

test('an agent that fails after its server has died is an error', async () => {
  const dying = {
    run: [
      'sh',
      '-c',
      `exec 3<&0; node ${SERVER} <&3 & while [ ! -e die ]; do sleep 0.05; done; kill $!; echo Out of memory >&2`,
      SERVER,
    ],
  };
  const { result } = await withServer(dying, { prompt: `touch die; sleep 0.5; ${call('look_up')}` });
  expect(result.error).toMatchObject({
    code: 'server_failed',
    message: expect.stringMatching(/never answered.*Out of memory/s),
  });
});

test.each([
  [{ mcp_servers: { docs: {} } }, /mcp_servers.docs: needs run or url/],
  [{ mcp_servers: { docs: { run: ['x'], url: 'http://a/' } } }, /url: cannot stand beside run/],
  [{ mcp_servers: { docs: { run: ['node', './gone.mjs'] } } }, /docs.run: ".\/gone.mjs" does not exist/],
  [{ mcp_servers: { a__b: docs } }, /must be letters, digits, - and single _/],
  [{ mcp_servers: { docs }, allowed_tools: ['mcp__doc__look_up'] }, /no MCP server "doc".*did you mean "docs"/s],
  [{ options: { mcp_servers: { docs } } }, /write it as agent.mcp_servers/],
  [{ ...shellAgent('true'), mcp_servers: { docs } }, /"command" does not enforce mcp_servers/],
])('%j is refused', async (agent, message) => {
  await expect(trial({ agent: { ...chatAgent, ...agent } })).rejects.toThrow(message);
});

test("a run starts no arm when one arm's server does not start, and a path is from the file that names it", async () => {
  const cwd = project({
    'tasks/a.task.yaml': {
      id: 'a',
      prompt: 'Go.',
      evaluation: [{ name: 'answer_contains', params: { text: 'x' } }],
      mock: [{ say: 'x' }],
    },
    'ab/server.mjs': 'console.log("Set DOCS_DIR first."); process.exit(1);',
    'ab/e.yaml': {
      id: 'e',
      tasks: ['../tasks'],
      arms: [{ id: 'bare' }, { id: 'docs', agent: { mcp_servers: { docs: { run: ['node', 'server.mjs'] } } } }],
    },
  });
  const { exitCode, stderr, stdout } = await bench(['run', '-e', 'ab/e.yaml', '--harness', 'pi', '--mock-llm'], {
    cwd,
  });
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/ab\/e.yaml:\d+: agent.mcp_servers.*did not start: it exited 1\s+Set DOCS_DIR first/s);
});
