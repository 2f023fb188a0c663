import { chmodSync, existsSync, watch } from 'node:fs';
import { join } from 'node:path';
import { createScriptedModel } from '@bench/mock-model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../../test/support/project.js';
import { trial } from '../../../test/support/trial.js';
import plugin from '../src/index.js';

const bash = (command) => ({ tool: 'Bash', input: { command } });
const write = (path) => ({ tool: 'Write', input: { path, content: 'new\n' } });
const usage = { input: 1, cache_read: 20, cache_write: 4, output: 8, reasoning: 16 };

/** An MCP server with the tools `look` and `poke`. */
const MCP_SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: ['look', 'poke'].map((name) => ({ name, inputSchema: { type: 'object' } })) },
    'tools/call': { content: [{ type: 'text', text: 'ran ' + params?.name }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'unknown' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`;

/** A script cannot name a native tool, so here a Bash step that reads `call NAME JSON` stands for one. */
const [harness] = plugin.harnesses;
const native = (name, input = {}) => bash(`call ${name} ${JSON.stringify(input)}`);
function call(step, folders) {
  const [, name, input] = /^call (\S+) (.*)/.exec(step.input.command ?? '') ?? [];
  return name ? { name, input: JSON.parse(input) } : harness.mock.call(step, folders);
}
const plugins = [{ ...plugin, harnesses: [{ ...harness, mock: { ...harness.mock, call } }] }];

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** One trial on the real Claude Code. With `real`, it is no mock run: `real(url)` leads the agent to the script. */
async function run({ agent = {}, files = {}, real, signal, mock = [{ say: 'done' }], ...task }) {
  const requests = [];
  const model = createScriptedModel({ onRequest: (request) => requests.push(request) });
  const server = real && (await model.serve({ steps: mock, wire: 'anthropic-messages', call }));
  onTestFinished(() => server?.close());
  const outcome = await trial(
    {
      workspace: { template: 'workspace' },
      agent: { harness: 'claude-code', ...real?.(server.url), ...agent },
      mock,
      ...task,
    },
    { 'workspace/a.txt': 'alpha\n', ...files },
    { plugins, mockLlm: real ? undefined : model, signal },
  );
  const calls = outcome.events().filter(({ type }) => type === 'tool_call');
  return { ...outcome, requests, calls, statuses: calls.map(({ status }) => status) };
}

test('every tool works, not as root, and both spellings of a subagent are counted once', async () => {
  const { result, requests, calls, read, events } = await run({
    agent: { variant: 'xhigh', plugins: ['skills'] },
    files: { 'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies up.\n---\nBody of tidy.\n' },
    mock: [
      { error: 500, times: 1 },
      { tool: 'Skill', input: { name: 'tidy' } },
      { tool: 'Edit', input: { path: 'a.txt', old: 'alpha', new: 'beta' } },
      { tool: 'Agent', input: { prompt: 'Write.' }, steps: [write('new.txt'), { say: 'Written.', usage }] },
      { tool: 'Task', input: { prompt: 'Look.' }, steps: [{ tool: 'Glob', input: { pattern: 'new.*' }, usage }] },
      { tool: 'Grep', input: { pattern: 'beta' } },
      bash('git init -q; id -u; exit 3'),
      { say: 'done', usage },
    ],
    evaluation: [{ name: 'command', params: { run: ['git', 'status'] } }],
  });
  expect(result).toMatchObject({ outcome: 'passed', answer: 'done', provenance: { harness_version: '2.1.358' } });
  expect(result.metrics).toMatchObject({
    step_count: 11,
    tool_counts: { Agent: 2, Bash: 1, Edit: 1, Glob: 1, Grep: 1, Skill: 1, Write: 1 },
    failed_tool_call_count: 1,
    unknown_event_count: 0,
    tokens: { input: 803, cache_read: 60, cache_write: 12, output: 184, reasoning: 48 },
    usage_complete: true,
  });
  expect(result.metrics.cost_usd).toBeCloseTo((803 + 60 * 0.1 + 12 * 1.25 + 232 * 5) / 1e6, 10);
  expect(events().filter(({ type, cumulative }) => type === 'reported_usage' && !cumulative)).toHaveLength(11);
  expect(calls.filter(({ subagent }) => subagent).map(({ name }) => name)).toEqual(['Write', 'Glob']);
  expect(calls[0].target.skill).toBe('tidy');
  expect(calls.at(-1)).toMatchObject({ exit_code: 3, output_preview: expect.stringMatching(/\s[1-9]\d*$/) });
  expect(read('changes.patch')).toMatch(/\+beta.*\+new/s);
  expect(requests.at(-1).effort).toBe('xhigh');
  expect(requests.at(-1).userTexts.join()).toContain('Body of tidy.');
});

test.each([undefined, 'default'])('allow rules restrict under the mode %s', async (permission_mode) => {
  const { statuses, requests, read } = await run({
    agent: { permission_mode, allowed_tools: ['Bash(touch a,b:*)', 'Edit(src/**)', 'Read', 'Task'] },
    mock: [
      bash('touch a,b'),
      bash('touch a,b && touch no'),
      write('src/no'),
      { tool: 'Read', input: { path: 'a.txt' } },
      { tool: 'Edit', input: { path: 'a.txt', old: 'alpha', new: 'beta' } },
      { tool: 'Task', input: { prompt: 'Try.' }, steps: [bash('touch no')] },
    ],
  });
  expect(requests[0].tools.sort()).toEqual(['Agent', 'Bash', 'Edit', 'Read']);
  expect(statuses).toEqual(['completed', 'refused', 'refused', 'completed', 'refused', 'refused', 'completed']);
  expect(read('changes.patch').match(/^diff .*/gm)).toEqual([expect.stringContaining('a,b')]);
});

test('deny rules hold under bypassPermissions, and denying Task denies every way to a subagent', async () => {
  const { statuses, requests, read } = await run({
    agent: { disallowed_tools: ['Bash(touch:*)', 'Edit(*.md)', 'Read(a.txt)', 'Task', 'Glob'] },
    mock: [
      bash('true && touch no'),
      write('no.md'),
      { tool: 'Read', input: { path: 'a.txt' } },
      { tool: 'Agent', input: { prompt: 'Try.' } },
      { tool: 'Task', input: { prompt: 'Try.' } },
      bash('true'),
    ],
  });
  expect(requests[0].tools.filter((name) => /^(Agent|Task|Workflow|Glob|Grep)$/.test(name))).toEqual(['Grep']);
  expect(statuses).toEqual([...Array(5).fill('refused'), 'completed']);
  expect(read('changes.patch')).toBe('');
});

test("in default mode the agent reads a skill's files, and searches nothing else outside the workspace", async () => {
  const { statuses } = await run({
    agent: { permission_mode: 'default', plugins: ['skills'] },
    files: { 'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\n', 'skills/tidy/more.md': 'More.' },
    mock: [
      { tool: 'Read', input: { path: '../home/.bench/skills/tidy/more.md' } },
      { tool: 'Grep', input: { pattern: 'alpha' } },
      { tool: 'Grep', input: { pattern: 'alpha', path: '../home' } },
    ],
  });
  expect(statuses).toEqual(['completed', 'completed', 'refused']);
});

test('in plan mode a subagent gets no worktree', async () => {
  const { statuses } = await run({
    agent: { permission_mode: 'plan' },
    mock: [native('Agent', { description: 'Apart', prompt: 'Try.', isolation: 'worktree' })],
  });
  expect(statuses).toEqual(['refused']);
});

test.each([
  [{ allowed_tools: ['mcp__one__look'] }, ['completed', 'refused', 'refused']],
  [{ allowed_tools: ['mcp__one'], permission_mode: 'bypassPermissions' }, ['completed', 'completed', 'refused']],
  [{ allowed_tools: ['mcp__*'], permission_mode: 'default' }, ['completed', 'completed', 'completed']],
  [{ disallowed_tools: ['mcp__one__poke'] }, ['completed', 'refused', 'completed']],
  [{ permission_mode: 'plan' }, ['refused', 'refused', 'refused']],
])('the tools of MCP servers follow %j', async (agent, expected) => {
  const server = { run: ['node', '{{task_dir}}/server.cjs'] };
  const { statuses } = await run({
    agent: { ...agent, options: { mcp_servers: { one: server, two: server } } },
    files: { 'server.cjs': MCP_SERVER },
    mock: ['mcp__one__look', 'mcp__one__poke', 'mcp__two__look'].map((name) => native(name)),
  });
  expect(statuses).toEqual(expected);
});

test.each([
  [{ options: { mcp_servers: { gone: { run: ['false'] } } } }, /"gone" did not connect/],
  [{ model: 'claude-sonnet-4-6', variant: 'xhigh' }, /"xhigh" to "high"/],
])('what Claude Code silently makes of %j is an error', async (agent, message) => {
  const { result } = await run({ agent, real: (url) => ({ endpoint: { url } }) });
  expect(result.error).toMatchObject({ code: 'harness_error', message: expect.stringMatching(message) });
});

test('a model that Claude Code does not know is not charged at a guessed price', async () => {
  const { result, requests } = await run({ agent: { model: 'local/m1' }, real: (url) => ({ endpoint: { url } }) });
  expect(result).toMatchObject({ outcome: 'passed', metrics: { cost_usd: null, tokens: { total: 120 } } });
  expect(requests).toMatchObject([{ model: 'local/m1' }]);
});

test("a login file is used in place of the host's key, and the cost is Claude Code's own", async () => {
  const login = { accessToken: 'dummy-login', expiresAt: 4e12, scopes: ['user:inference'] };
  stubEnv('ANTHROPIC_API_KEY', 'dummy-key');
  const { result, requests } = await run({
    agent: { model: 'anthropic/claude-sonnet-4-6', login_file: 'login.json', env: ['ANTHROPIC_BASE_URL'] },
    files: { 'login.json': JSON.stringify({ claudeAiOauth: login }) },
    real: (url) => stubEnv('ANTHROPIC_BASE_URL', url),
  });
  expect(result).toMatchObject({ outcome: 'passed', metrics: { cost_usd: 0.0006, cost_source: 'harness' } });
  expect(requests).toMatchObject([{ model: 'claude-sonnet-4-6', headers: { authorization: 'Bearer dummy-login' } }]);
  expect(requests[0].headers).not.toHaveProperty('x-api-key');
});

test("asked to stop during a subagent's command, Claude Code still reports all that it used", async () => {
  const started = project();
  chmodSync(started, 0o777);
  const controller = new AbortController();
  const watcher = watch(started, () => controller.abort());
  onTestFinished(() => watcher.close());
  const { result, requests } = await run({
    sandbox: 'none',
    signal: controller.signal,
    mock: [{ tool: 'Agent', input: { prompt: 'Wait.' }, steps: [bash(`touch ${started}/now; tail -f /dev/null`)] }],
  });
  expect(existsSync(join(started, 'now'))).toBe(true);
  expect(result).toMatchObject({ outcome: 'cancelled', metrics: { tokens: { total: 240 }, usage_complete: true } });
  expect(requests).toHaveLength(2);
});
