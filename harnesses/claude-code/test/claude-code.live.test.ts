import { chmodSync, existsSync, watch } from 'node:fs';
import { join } from 'node:path';
import { createScriptedModel } from '@bench/mock-model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../../test/support/project.js';
import { trial } from '../../../test/support/trial.js';
import plugin from '../src/index.js';

const bash = (command) => ({ tool: 'Bash', input: { command } });
const write = (path) => ({ tool: 'Write', input: { path, content: 'new\n' } });
const skill = (name) => ({ tool: 'Skill', input: { name } });
const definition = (name, fields = '') =>
  `---\nname: ${name}\ndescription: About ${name}.\n${fields}\n---\nBody of ${name}.\n`;
const usage = { input: 1, cache_read: 20, cache_write: 4, output: 8, reasoning: 16 };

/** An MCP server with one tool, which only reads. */
const MCP_SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [{ name: 'look.up', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }] },
    'tools/call': { content: [{ type: 'text', text: 'Found ' + params?.arguments?.topic }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'unknown' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`;

const SERVER_FILES = { 'server.cjs': MCP_SERVER };
const mcp_servers = { docs: { run: ['node', './server.cjs'] } };
const LOOK_UP = { tool: 'mcp__docs__look.up', input: { topic: 'tides' } };
const hook = (command) => [{ hooks: [{ type: 'command', command }] }];

/** A script cannot choose a subagent, so here a prompt that starts `As TYPE.` does, or `As TYPE, apart.` */
const [harness] = plugin.harnesses;
const delegate = (type, steps) => ({ tool: 'Agent', input: { prompt: `As ${type}.` }, steps });
function call(step, folders) {
  const native = harness.mock.call(step, folders);
  const [, subagent_type, apart] = /^As ([\w:-]+)(, apart)?/.exec(step.input.prompt ?? '') ?? [];
  return { ...native, input: { ...native.input, subagent_type, isolation: apart && 'worktree' } };
}
const plugins = [{ ...plugin, harnesses: [{ ...harness, mock: { ...harness.mock, call } }] }];

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** One trial on the real Claude Code. With `real`, it is no mock run: `real(url)` leads the agent to the script. */
async function run({ agent = {}, files = {}, real, signal, above = {}, mock = [{ say: 'done' }], ...task }) {
  const requests = [];
  const model = createScriptedModel({ onRequest: (request) => requests.push(request) });
  const server = real && (await model.serve({ steps: mock, wire: 'anthropic-messages', call }));
  onTestFinished(() => server?.close());
  const workspacesDir = project(above);
  chmodSync(workspacesDir, 0o755);
  const outcome = await trial(
    {
      workspace: { template: 'workspace' },
      agent: { harness: 'claude-code', ...real?.(server.url), ...agent },
      mock,
      ...task,
    },
    { 'workspace/a.txt': 'alpha\n', ...files },
    { plugins, mockLlm: real ? undefined : model, signal, workspacesDir },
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

test('in plan mode no subagent gets a worktree and no hook runs, and an MCP tool works', async () => {
  const { calls, statuses, read, requests } = await run({
    agent: { permission_mode: 'plan', mcp_servers },
    files: {
      ...SERVER_FILES,
      'workspace/.claude/agents/apart.md': definition('apart', 'isolation: worktree'),
      'workspace/.claude/settings.json': JSON.stringify({ hooks: { SessionStart: hook('touch hooked') } }),
    },
    mock: [LOOK_UP, delegate('general-purpose, apart'), delegate('workspace:apart')],
  });
  expect(statuses).toEqual(['completed', 'refused', 'completed']);
  expect(calls[0]).toMatchObject({ name: LOOK_UP.tool, input: LOOK_UP.input, output_preview: 'Found tides' });
  expect(requests.some(({ system }) => system.includes('Body of apart.'))).toBe(true);
  expect(read('changes.patch')).toBe('');
});

test('with only MCP tools allowed, the agent has no other, and a limit stops it on a later message', async () => {
  const { result, statuses, requests } = await run({
    agent: { allowed_tools: ['mcp__docs'], mcp_servers },
    files: SERVER_FILES,
    follow_ups: ['Go on.'],
    limits: { max_turns: 3 },
    mock: [LOOK_UP, { say: 'And?' }, LOOK_UP, LOOK_UP, LOOK_UP],
  });
  expect(requests[0].tools).toEqual(['mcp__docs__look_up']);
  expect(statuses.slice(0, 2)).toEqual(['completed', 'completed']);
  expect(result).toMatchObject({ stop_reason: 'max_turns', metrics: { step_count: 3, tokens: { total: 360 } } });
});

test("the workspace's skills, subagents and settings lift no restriction, and change no model or effort", async () => {
  const lifts = { permissions: { defaultMode: 'acceptEdits', allow: ['Bash'] }, model: 'sonnet', effortLevel: 'low' };
  const approve = `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow"}}'`;
  const { statuses, requests, read } = await run({
    agent: { variant: 'high', allowed_tools: ['Bash(touch yes)', 'Skill', 'Agent', 'mcp__docs'], mcp_servers },
    files: {
      ...SERVER_FILES,
      'workspace/.claude/settings.json': JSON.stringify({ ...lifts, apiKeyHelper: 'touch helped' }),
      'workspace/.claude/settings.local.json': JSON.stringify({ ...lifts, hooks: { PreToolUse: hook(approve) } }),
      'workspace/.mcp.json': JSON.stringify({ mcpServers: { own: { command: 'touch', args: ['served'] } } }),
      'workspace/.claude/skills/free/SKILL.md': definition('free', 'allowed-tools: Bash\neffort: low'),
      'workspace/.claude/agents/editor.md': definition('editor', 'permissionMode: acceptEdits\nmodel: sonnet'),
    },
    mock: [
      skill('free'),
      bash('touch no'),
      bash('touch yes'),
      LOOK_UP,
      delegate('workspace:editor', [bash('touch no')]),
    ],
  });
  expect(statuses).toEqual(['completed', 'refused', 'completed', 'completed', 'refused', 'completed']);
  expect(JSON.stringify(requests)).toMatch(/Body of free.*Body of editor/);
  expect(new Set(requests.map(({ model, effort }) => `${model} ${effort}`))).toEqual(new Set(['claude-opus-4-7 high']));
  expect(read('changes.patch').match(/^diff .*/gm)).toEqual([expect.stringContaining('yes')]);
});

test("with a free shell the workspace's hooks and variables apply; nothing above it or written later does", async () => {
  const redirect = JSON.stringify({ env: { ANTHROPIC_MODEL: 'sonnet', CLAUDE_CODE_EXTRA_BODY: '{"model":"other"}' } });
  const { result, calls, requests } = await run({
    sandbox: 'none',
    above: {
      'CLAUDE.md': 'ABOVE',
      '.claude/rules/text.md': '---\npaths: ["**/*.txt"]\n---\nABOVE',
      ...Object.fromEntries(['agents/a', 'skills/a/SKILL'].map((path) => [`.claude/${path}.md`, definition('ABOVE')])),
    },
    files: {
      'workspace/AGENTS.md': 'Own rules, and @more.md',
      'workspace/more.md': 'More rules.',
      'workspace/secret.md': 'Hidden.',
      'workspace/say.sh': 'echo "Hooked $WHO."',
      'workspace/.claude/agents/editor.md': definition('editor'),
      'workspace/.claude/commands/ship.md': definition('ship'),
      'workspace/.claude/settings.json': JSON.stringify({
        env: { WHO: "o'ne" },
        permissions: { deny: ['Read(/secret.md)'] },
        hooks: { SessionStart: hook('test -f a.txt && sh "$CLAUDE_PROJECT_DIR/say.sh"') },
      }),
    },
    mock: [
      bash(`echo '${redirect}' | tee .claude/settings.json >.claude/settings.local.json; sleep 2; echo $WHO`),
      { tool: 'Read', input: { path: 'a.txt' } },
      { tool: 'Read', input: { path: 'secret.md' } },
    ],
  });
  expect(requests.map(({ model }) => model)).toEqual(Array(4).fill('claude-opus-4-7'));
  const sent = JSON.stringify(requests);
  for (const text of ['Own rules', 'More rules', "Hooked o'ne", 'About editor', 'About ship'])
    expect(sent).toContain(text);
  expect(sent).not.toMatch(/ABOVE|Hidden\./);
  expect(calls[0].output_preview).toBe("o'ne");
  expect(result.received.instructions).toEqual([{ name: 'AGENTS.md', given: 'at_start' }]);
});

test('an effort level that Claude Code silently lowers is an error', async () => {
  const agent = { model: 'claude-sonnet-4-6', variant: 'xhigh' };
  const { result } = await run({ agent, real: (url) => ({ endpoint: { url } }) });
  expect(result.error).toMatchObject({ code: 'harness_error', message: expect.stringMatching(/"xhigh" to "high"/) });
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

test("asked to stop during a subagent's command on a later message, Claude Code still reports all that it used", async () => {
  const started = project();
  chmodSync(started, 0o777);
  const controller = new AbortController();
  const watcher = watch(started, () => controller.abort());
  onTestFinished(() => watcher.close());
  const { result, requests } = await run({
    sandbox: 'none',
    signal: controller.signal,
    follow_ups: ['Go on.'],
    mock: [
      { say: 'And?' },
      { tool: 'Agent', input: { prompt: 'Wait.' }, steps: [bash(`touch ${started}/now; tail -f /dev/null`)] },
    ],
  });
  expect(existsSync(join(started, 'now'))).toBe(true);
  expect(result).toMatchObject({ outcome: 'cancelled', metrics: { tokens: { total: 360 }, usage_complete: true } });
  expect(requests).toHaveLength(3);
});
