import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { createScriptedModel } from '@bench/mock-model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../../test/support/project.js';
import antigravity from '../src/index.js';
import { mock } from '../src/mock.js';

const write = { tool: 'Write', input: { path: 'new.txt', content: 'new\n' } };
const bash = (command) => ({ tool: 'Bash', input: { command } });
const delegate = (prompt, steps) => ({ tool: 'Agent', input: { prompt }, steps });

/** An MCP server with one tool, which only reads, and has the name of one of the SDK's own. */
const MCP_SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [{ name: 'search_web', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }] },
    'tools/call': { content: [{ type: 'text', text: 'Found ' + params?.arguments?.output }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'unknown' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`;

/** One trial on the real SDK. `rewrite` changes the scripted calls into ones that a script cannot spell. */
async function trial({ agent = {}, files = {}, rewrite = (call) => call, signal, ...task }) {
  const requests = [];
  const dir = project({
    'task.yaml': {
      id: 'probe',
      prompt: 'Go.',
      workspace: { template: 'workspace' },
      agent: { harness: 'antigravity', ...agent },
      evaluation: [{ name: 'answer_contains', params: { text: 'Done' } }],
      mock: [{ say: 'Done.' }],
      ...task,
    },
    'workspace/a.txt': 'alpha\n',
    ...files,
  });
  const dialect = { ...mock, call: (step, folders) => rewrite(mock.call(step, folders), step) };
  const resultsDir = project();
  const result = await runTrial({
    task: join(dir, 'task.yaml'),
    plugins: [{ ...antigravity, harnesses: [{ ...antigravity.harnesses[0], mock: dialect }] }],
    resultsDir,
    mockLlm: createScriptedModel({ onRequest: (request) => requests.push(request) }),
    signal,
  });
  const stored = readdirSync(resultsDir, { recursive: true });
  const evidence = (name) =>
    readFileSync(
      join(
        resultsDir,
        stored.find((file) => file.endsWith(name)),
      ),
      'utf8',
    );
  const events = evidence('events.jsonl').split('\n').filter(Boolean).map(JSON.parse);
  return { result, requests, evidence, calls: events.filter(({ type }) => type === 'tool_call') };
}

const withInput = (call, input) => ({ ...call, input: { ...call.input, ...input } });
const outcomes = (calls) => calls.map(({ name, status }) => `${name} ${status}`);

test('every tool works and is named, failures are told apart, and the figures add up', async () => {
  const longest = 'é'.repeat(191_000 / 2);
  const { result, requests, calls, evidence } = await trial({
    prompt: longest,
    agent: { variant: 'extra_high', system_prompt: 'Be brief.', plugins: ['skills'] },
    files: {
      'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies up.\n---\nBody of tidy.\n',
      'workspace/AGENTS.md': 'Own rules, @[and](more.md)',
      'workspace/more.md': 'and more.',
      'workspace/.agents/rules/on.md': '---\ntrigger: always_on\n---\nAlways on.',
    },
    mock: [
      { error: 429, times: 1 },
      { tool: 'Skill', input: { name: 'tidy' } },
      write,
      { tool: 'Edit', input: { path: 'a.txt', old: 'alpha', new: 'beta' } },
      { tool: 'Read', input: { path: 'missing.txt' } },
      { tool: 'Glob', input: { pattern: 'new.*' } },
      { tool: 'Grep', input: { pattern: 'b.ta' } },
      bash('env; exit 3'),
      { say: 'Done\u2028now.', usage: { input: 1, cache_read: 20, output: 8, reasoning: 16 } },
    ],
  });

  expect(result).toMatchObject({ outcome: 'passed', answer: 'Done\u2028now.' });
  expect(result.provenance).toMatchObject({ harness_version: '0.1.22', model: 'scripted-model' });
  expect(result.metrics).toMatchObject({
    step_count: 8,
    unknown_event_count: 0,
    tokens: { input: 701, cache_read: 20, cache_write: 0, output: 148, reasoning: 16 },
    usage_complete: true,
  });
  expect(calls).toMatchObject([
    { name: 'Read', failed: false, target: { skill: 'tidy' } },
    { name: 'Write', failed: false, input: { CodeContent: 'new\n' } },
    { name: 'Edit', failed: false },
    { name: 'Read', status: 'error', output_preview: expect.stringContaining('does not exist') },
    { name: 'Glob', output_preview: 'new.txt', target: { glob: 'new.*' } },
    { name: 'Grep', output_preview: '1' },
    { name: 'Bash', status: 'completed', exit_code: 3, failed: true, target: { command: 'env; exit 3' } },
  ]);
  expect(evidence('changes.patch')).toMatch(/\+beta.*\+new/s);
  const last = requests.at(-1);
  expect(last.userTexts[0].includes(`${longest}\n</USER_REQUEST>`)).toBe(true);
  expect(last.effort).toBe('extra_high');
  expect(last.system).toMatch(/You are Antigravity.*Tidies up\..*Be brief\./s);
  expect(last.system).toMatch(/Own rules, and more\..*Always on\./s);
  expect(last.toolResults.at(-1)).toContain('HOME=');
  expect(last.toolResults.at(-1)).not.toContain(last.headers['x-goog-api-key']);
});

test("a subagent's calls and tokens are recorded, and the answer is the main agent's", async () => {
  const { result, requests, calls, evidence } = await trial({
    files: { 'workspace/.agents/skills/own/SKILL.md': '---\nname: own\ndescription: Own.\n---\nBody of own.\n' },
    mock: [
      { tool: 'Skill', input: { name: 'own' } },
      delegate('Write.', [write, { say: 'Written.' }]),
      { say: 'Done here.' },
    ],
  });
  expect(result).toMatchObject({ answer: 'Done here.', metrics: { usage_complete: true } });
  expect(result.metrics).toMatchObject({ step_count: requests.length, tokens: { total: 120 * requests.length } });
  expect(calls.find(({ subagent }) => subagent)).toMatchObject({
    name: 'Write',
    target: { paths: [expect.stringMatching(/new\.txt$/)] },
  });
  expect(evidence('changes.patch')).toContain('+new');
  expect(calls[0]).toMatchObject({ failed: false, target: { skill: 'own' } });
});

test('under a restriction, the subagents that would have tools of their own are refused', async () => {
  const escapes = [bash('touch escaped.txt'), write, bash('nest')];
  const { calls, evidence } = await trial({
    agent: { disallowed_tools: ['Bash', 'Write'] },
    mock: [bash('define'), ...['writer', 'research', 'self'].map((type) => delegate(type, escapes))],
    rewrite(call, { tool, input }) {
      if (input.command === 'define') {
        const { toolAction, toolSummary } = call.input;
        const writer = { name: 'writer', description: 'Writes.', system_prompt: 'Write.', enable_write_tools: true };
        return { name: 'define_subagent', input: { ...writer, toolAction, toolSummary } };
      }
      if (input.command === 'nest') return mock.call(delegate('Go deeper.'), {});
      if (tool !== 'Agent') return call;
      return withInput(call, { Subagents: [{ ...call.input.Subagents[0], TypeName: input.prompt.split('\n')[0] }] });
    },
  });
  expect(outcomes(calls.filter(({ subagent }) => !subagent))).toEqual([
    'unnamed_tool completed',
    'Agent refused',
    'Agent refused',
    'Agent completed',
  ]);
  expect(outcomes(calls.filter(({ subagent }) => subagent))).toEqual([
    'Bash refused',
    'Write refused',
    'unnamed_tool error',
  ]);
  expect(calls.map(({ output_preview }) => output_preview).join()).toContain('nesting depth (1) exceeded');
  expect(evidence('changes.patch')).toBe('');
});

test('with only MCP tools allowed, their calls are recorded whole, and a limit stops a later message', async () => {
  const search = (output) => ({ tool: 'mcp__docs__search_web', input: { output } });
  const { result, requests, calls } = await trial({
    agent: { allowed_tools: ['mcp__docs'], mcp_servers: { docs: { run: ['node', './server.cjs'] } } },
    files: { 'server.cjs': MCP_SERVER },
    follow_ups: ['Go on.'],
    limits: { max_turns: 3 },
    mock: [search('tides'), { say: 'And?' }, search('winds'), search('rain'), search('snow')],
  });
  expect(requests[0].tools).toEqual(['list_resources', 'mcp_docs_search_web', 'read_resource']);
  expect(calls.slice(0, 2)).toMatchObject([
    { name: 'mcp__docs__search_web', input: { output: 'tides' }, output_preview: 'Found tides' },
    { name: 'mcp__docs__search_web', input: { output: 'winds' }, output_preview: 'Found winds' },
  ]);
  expect(result).toMatchObject({ stop_reason: 'max_turns', metrics: { step_count: 3, tokens: { total: 360 } } });
});

test('a command sent to the background is waited for, and its call has its result', async () => {
  const { result, calls } = await trial({
    mock: [bash('sleep 1; echo late; exit 2')],
    rewrite: (call) => withInput(call, { WaitMsBeforeAsync: 1 }),
  });
  expect(result).toMatchObject({ outcome: 'passed', metrics: { usage_complete: true } });
  expect(calls).toMatchObject([{ exit_code: 2, output_preview: expect.stringContaining('late') }]);
});

test('asked to stop during a command on a later message, the SDK ends the turn and keeps the usage', async () => {
  const started = project();
  const controller = new AbortController();
  const watcher = watch(started, () => controller.abort());
  onTestFinished(() => watcher.close());
  const { result, calls, requests, evidence } = await trial({
    sandbox: 'none',
    signal: controller.signal,
    follow_ups: ['Go on.'],
    mock: [{ say: 'And?' }, bash(`sleep 0.5; touch ${started}/now; sleep 600`)],
  });
  expect(result).toMatchObject({ outcome: 'cancelled', metrics: { step_count: 2, tokens: { total: 240 } } });
  expect(JSON.parse(evidence('stdout.log').trim().split('\n').at(-1))).toEqual({ type: 'end', error: null });
  expect(outcomes(calls)).toEqual(['Bash unresolved']);
  expect(requests).toHaveLength(2);
});

test("when the SDK's agent program dies, the trial has crashed and the call stays open", async () => {
  const { result, calls } = await trial({ mock: [bash('sleep 0.5; kill -9 $PPID')] });
  expect(result).toMatchObject({ outcome: 'failed', stop_reason: 'crashed' });
  expect(outcomes(calls)).toEqual(['Bash unresolved']);
});

test('a missing Python, or one without the SDK, is refused with the way to install it', async () => {
  const venv = project();
  execFileSync('antigravity-python', ['-m', 'venv', '--without-pip', venv]);
  await expect(trial({ agent: { options: { python: join(venv, 'bin/python') } } })).rejects.toThrow(
    /does not have the package google-antigravity.*pip install google-antigravity==0\.1\.22/s,
  );
  await expect(trial({ agent: { options: { python: 'no-such-python' } } })).rejects.toThrow(
    /no-such-python is not on PATH.*Python 3\.10/s,
  );
});

test('without a key, the error says which to set', async () => {
  vi.stubEnv('GEMINI_API_KEY', undefined);
  onTestFinished(() => vi.unstubAllEnvs());
  const task = {
    id: 'keyless',
    prompt: 'Go.',
    agent: { harness: 'antigravity', model: 'gemini-3.8-flash' },
    evaluation: [{ name: 'answer_contains', params: { text: 'Done' } }],
  };
  const { error } = await runTrial({ task, plugins: [antigravity], resultsDir: project() });
  expect(error).toMatchObject({
    code: 'harness_error',
    message: expect.stringMatching(/^A Gemini API key.*GEMINI_API_KEY/),
  });
});
