import { readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { createScriptedModel } from '@bench/mock-model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project, ROOT } from '../../../test/support/project.js';
import codex from '../src/index.js';

const bash = (command) => ({ tool: 'Bash', input: { command } });
const write = (path, content) => ({ tool: 'Write', input: { path, content } });

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** One trial on the real Codex. With `native` calls, it is no mock run: the task's `endpoint` leads to them instead. */
async function trial({ agent = {}, files = {}, native, signal, ...task }) {
  const requests = [];
  const model = createScriptedModel({ onRequest: (request) => requests.push(request) });
  let endpoint = {};
  if (native) {
    const server = await model.serve({
      steps: native.map(bash),
      wire: 'openai-responses',
      call: (step) => step.input.command,
    });
    onTestFinished(() => server.close());
    endpoint = { endpoint: { url: server.url } };
  }
  const dir = project({
    'task.yaml': {
      id: 'probe',
      prompt: 'Go.',
      workspace: { template: 'workspace' },
      agent: { harness: 'codex', ...endpoint, ...agent },
      evaluation: [{ name: 'answer_contains', params: { text: 'Done' } }],
      ...task,
    },
    'workspace/a.txt': 'alpha one\n',
    ...files,
  });
  const resultsDir = project();
  const mockLlm = native ? undefined : model;
  const result = await runTrial({ task: join(dir, 'task.yaml'), plugins: [codex], resultsDir, mockLlm, signal });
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

test("calls made from JavaScript are recorded, a subagent's too, in a shell with the trial's PATH", async () => {
  stubEnv('PATH', `${process.env.PATH}:/opt/trial-path`);
  stubEnv('MY_TOKEN', 'on');
  const command = `echo "$PATH" '$MY_TOKEN'=$MY_TOKEN key=$BENCH_ENDPOINT_KEY. \\!; exit 3`;
  const { result, requests, calls, evidence } = await trial({
    agent: { plugins: ['skills'], env: ['MY_TOKEN'], variant: 'max' },
    files: {
      'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies up.\n---\nBody of tidy.\n',
      'workspace/AGENTS.md': `${'Rule.\n'.repeat(6000)}Last rule.`,
      'workspace/.codex/config.toml': 'developer_instructions = "Be brief."\nmodel = "LEAK"',
    },
    mock: [
      { error: 500, times: 1 },
      { tool: 'Skill', input: { name: 'tidy' } },
      write('new.txt', 'new\n\n'),
      write('sub/bare.txt', "it's bare"),
      { tool: 'Edit', input: { path: 'a.txt', old: 'alpha', new: 'beta & *' } },
      { tool: 'Glob', input: { pattern: 'new.*' } },
      { tool: 'Grep', input: { pattern: 'beta' } },
      { tool: 'Agent', input: { prompt: 'Look.' }, steps: [{ tool: 'Read', input: { path: 'a.txt' } }] },
      { ...bash(command), usage: { input: 500_000 } },
      { say: 'Done now.', usage: { input: 1, cache_read: 20, cache_write: 4, output: 8, reasoning: 16 } },
    ],
  });

  expect(result).toMatchObject({ outcome: 'passed', answer: 'Done now.' });
  expect(result.provenance).toMatchObject({ harness_version: '0.177.3', model: 'gpt-6-sol' });
  expect(result.metrics).toMatchObject({
    step_count: 11,
    tool_counts: { Agent: 2, Bash: 7, Edit: 1 },
    failed_tool_call_count: 1,
    unknown_event_count: 0,
    tokens: { input: 500_901, cache_read: 20, cache_write: 4, output: 188, reasoning: 16 },
    usage_complete: true,
  });
  expect(calls[0].target.skill).toBe('tidy');
  expect(calls[1].target.paths).toEqual([expect.stringMatching(/\/new\.txt$/)]);
  expect(calls.filter(({ subagent }) => subagent)).toMatchObject([
    { target: { command: 'cat -- a.txt' }, output_preview: expect.stringContaining('beta & * one') },
  ]);
  expect(calls.at(-1)).toMatchObject({ target: { command }, exit_code: 3 });
  expect(evidence('changes.patch')).toMatch(/\+beta & \* one\n.*\+new\n\+\n.*\+it's bare\n\\ No newline/s);

  const last = requests.at(-1);
  expect(last.effort).toBe('max');
  expect(last.system).toContain('Tidies up.');
  expect(last.system).toContain('Be brief.');
  expect(last.userTexts.join()).toContain('Last rule.');
  expect(last.toolResults.join()).toMatch(/Body of tidy.*new\.txt.*a\.txt:1:beta.*trial-path \$MY_TOKEN=on key=\. !/s);
  expect(JSON.stringify(requests).includes('LEAK')).toBe(false);
});

test("in plan mode a call that the sandbox stops is still recorded, the workspace's rules only forbid, and its hooks do not run", async () => {
  const outside = project();
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: `touch ${outside}/hooked` }] }] };
  const { result, calls, evidence } = await trial({
    // So that a hook that ran would leave its file.
    sandbox: 'none',
    agent: { permission_mode: 'plan' },
    files: {
      'workspace/.codex/hooks.json': JSON.stringify({ hooks }),
      'workspace/.codex/rules/own.rules':
        'prefix_rule(["touch"])\nprefix_rule(pattern=["head"], decision="forbidden")\n',
      'workspace/.codex/skills/own/SKILL.md': '---\nname: own\ndescription: Its own.\n---\nBody of own.\n',
    },
    mock: [
      { tool: 'Skill', input: { name: 'own' } },
      bash('touch c.txt'),
      bash('head a.txt'),
      bash('cat a.txt'),
      write('new.txt', 'new\n'),
      { tool: 'Agent', input: { prompt: 'Try.' }, steps: [bash('cat a.txt; touch b.txt')] },
    ],
  });
  expect(result).toMatchObject({ outcome: 'passed', metrics: { unknown_event_count: 0 } });
  expect(calls.filter(({ name }) => name === 'Bash' || name === 'Edit')).toMatchObject([
    { target: { skill: 'own' }, output_preview: expect.stringContaining('Body of own.') },
    { target: { command: 'touch c.txt' }, failed: true },
    { target: { command: 'head a.txt' }, status: 'refused' },
    { target: { command: 'cat a.txt' }, failed: false },
    { target: { paths: ['new.txt'] }, status: 'refused' },
    { target: { command: 'cat a.txt; touch b.txt' }, failed: true, subagent: expect.any(String) },
  ]);
  expect(evidence('changes.patch')).toBe('');
  expect(readdirSync(outside)).toEqual([]);
});

test('a model that calls tools directly has each call recorded once', async () => {
  stubEnv('CONFORMANCE_MCP_KEY', 'conformance-mcp-key');
  const server = { run: ['node', join(ROOT, 'packages/conformance/dist/mcp-server.js')], env: ['CONFORMANCE_MCP_KEY'] };
  const { result, calls } = await trial({
    agent: { model: 'gpt-5.5', mcp_servers: { 'my-docs': server } },
    native: [
      { name: 'exec_command', input: { cmd: 'cat a.txt', workdir: '.' } },
      {
        name: 'apply_patch',
        input: '*** Begin Patch\n*** Update File: a.txt\n*** Move to: b.txt\n@@\n-alpha one\n+beta\n*** End Patch',
      },
      { name: 'apply_patch', input: '*** Begin Patch\n*** Delete File: gone.txt\n*** End Patch' },
      { name: 'exec_command', input: {} },
      { name: 'no_such_tool', input: {} },
      { name: 'mcp__my_docs.look_up', input: { topic: 'tides' } },
    ],
  });
  expect(result).toMatchObject({ outcome: 'passed', mock: false, metrics: { step_count: 7, unknown_event_count: 0 } });
  expect(calls).toMatchObject([
    { name: 'Bash', target: { command: 'cat a.txt', cwd: '.' }, exit_code: 0 },
    { name: 'Edit', target: { paths: ['a.txt', 'b.txt'] }, status: 'completed' },
    { name: 'Edit', target: { paths: ['gone.txt'] }, status: 'error' },
    { name: 'Bash', status: 'error' },
    { name: 'no_such_tool', status: 'refused' },
    { name: 'mcp__my-docs__look_up', input: { topic: 'tides' }, output_preview: 'conformance-mark-tides-by-stdio' },
  ]);
  expect(result.received.mcp_tools.map(({ given }) => given)).toEqual(['at_start', 'at_start']);
});

test('what a script types at a shell is recorded, and so is a script that calls nothing', async () => {
  const typing = `const { session_id } = await tools.exec_command({ cmd: 'sh', tty: true, yield_time_ms: 250 });
await tools.write_stdin({ session_id, chars: 'cat a.txt; exit\\n' });`;
  const { calls } = await trial({
    native: [
      { name: 'exec', input: typing },
      { name: 'exec', input: 'throw 1' },
    ],
  });
  expect(calls.sort((a, b) => a.ordinal - b.ordinal)).toMatchObject([
    { name: 'Bash', target: { command: 'sh' } },
    { name: 'Bash', target: { command: 'cat a.txt; exit\n' } },
    { name: 'exec', input: 'throw 1', status: 'error' },
  ]);
});

test.each([
  [400, 'provider_error'],
  [429, 'provider_rate_limit'],
  [500, 'provider_unavailable'],
])('status %i is %s, and what was spent before it is kept', async (error, code) => {
  const { result } = await trial({ mock: [bash('true'), { error }] });
  expect(result).toMatchObject({ outcome: 'error', error: { code }, metrics: { tokens: { total: 120 } } });
});

test('with no key, Codex calls nothing and the trial says which variable is missing', async () => {
  stubEnv('OPENAI_API_KEY', undefined);
  const { result } = await trial({ native: [], agent: { endpoint: undefined } });
  expect(result.error).toMatchObject({ code: 'provider_auth', message: expect.stringContaining('OPENAI_API_KEY') });
});

test('asked to stop during a command, Codex ends its turn and the usage is kept', async () => {
  const started = project();
  const controller = new AbortController();
  const watcher = watch(started, () => controller.abort());
  onTestFinished(() => watcher.close());
  const { result, requests, evidence } = await trial({
    sandbox: 'none',
    signal: controller.signal,
    mock: [bash(`sleep 1; touch ${started}/now; sleep 600`)],
  });
  expect(result).toMatchObject({
    outcome: 'cancelled',
    metrics: { step_count: 1, tool_counts: { Bash: 1 }, tokens: { total: 120 }, usage_complete: true },
  });
  expect(evidence('stdout.log')).toContain('"status":"interrupted"');
  expect(requests).toHaveLength(1);
});
