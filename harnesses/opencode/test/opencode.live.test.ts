import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { createScriptedModel } from '@bench/mock-model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project, ROOT } from '../../../test/support/project.js';
import opencode from '../src/index.js';

const answered = [{ name: 'answer_contains', params: { text: 'Done' } }];

function recordingModel() {
  const requests = [];
  return { requests, model: createScriptedModel({ onRequest: (request) => requests.push(request) }) };
}

async function run({ agent = {}, ...task }, files = {}, options = {}) {
  const dir = project({
    'workspace/a.txt': 'alpha\n',
    ...files,
    'task.yaml': {
      id: 'probe',
      prompt: 'Go.',
      workspace: { template: 'workspace' },
      evaluation: answered,
      agent: { harness: 'opencode', ...agent },
      ...task,
    },
  });
  const { requests, model } = recordingModel();
  const resultsDir = join(dir, 'results');
  const result = await runTrial({
    task: join(dir, 'task.yaml'),
    plugins: [opencode],
    resultsDir,
    mockLlm: model,
    ...options,
  });
  const [runId] = readdirSync(resultsDir).filter((name) => !name.startsWith('.'));
  const evidence = (name) => readFileSync(join(resultsDir, runId, 'trials/probe/default/1', name), 'utf8');
  const events = evidence('events.jsonl')
    .trim()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const calls = events.filter((event) => event.type === 'tool_call').sort((a, b) => a.ordinal - b.ordinal);
  return { result, requests, calls, evidence };
}

const outline = (calls) => calls.map((call) => `${call.subagent ? '> ' : ''}${call.name} ${call.status}`);
const skill = (name, body) => `---\nname: ${name}\ndescription: About ${name}\n---\n${body}\n`;

test("the task's prompt, instructions and skills reach the model, and all that a subagent does is recorded", async () => {
  const prompt = `--help @a.txt "é"\r\n${'0123456789'.repeat(30_000)} \n`;
  const system = 'Keep {env:HOME} and {file:/nowhere} as they are.';
  const long = 'y'.repeat(600_000);
  const usage = { input: 1, cache_read: 20, output: 300, reasoning: 4000 };

  const { result, requests, calls, evidence } = await run(
    {
      prompt,
      agent: { variant: 'high', system_prompt: system, plugins: ['skills'] },
      mock: [
        { tool: 'Skill', input: { name: 'greet' }, usage },
        { tool: 'Edit', input: { path: 'a.txt', old: 'alpha', new: 'beta' }, usage },
        { tool: 'Bash', input: { command: 'exit 3' }, usage },
        {
          tool: 'Agent',
          input: { prompt: 'Help.' },
          usage,
          steps: [
            { tool: 'Write', input: { path: 'long.txt', content: long }, usage },
            { tool: 'Grep', input: { pattern: 'beta' }, usage },
            { say: 'Helped.', usage },
          ],
        },
        { say: `Done. ${long}`, usage },
      ],
      evaluation: [{ name: 'file_exists', params: { expected_files: ['long.txt'] } }],
    },
    {
      'skills/greet/SKILL.md': skill('greet', 'Wave twice.'),
      'workspace/AGENTS.md': 'Indent with tabs.',
      'workspace/opencode.json': JSON.stringify({ agent: { build: { prompt: 'LEAK' } }, instructions: ['docs/*.md'] }),
      'workspace/docs/style.md': 'Write plainly.',
      'workspace/.claude/skills/greet/SKILL.md': skill('greet', 'Shake hands.'),
    },
  );

  expect(result).toMatchObject({ outcome: 'passed', provenance: { model: 'bench/scripted' } });
  expect(result.answer === `Done. ${long}`).toBe(true);
  expect(requests).toHaveLength(8);
  const [first, second] = requests;
  expect(first.userTexts.length === 1 && first.userTexts[0] === prompt).toBe(true);
  for (const text of ['You are opencode', system, 'Indent with tabs.', 'Write plainly.', 'About greet']) {
    expect(first.system).toContain(text);
  }
  expect(first.system).not.toContain('LEAK');
  expect(second.toolResults[0]).toContain('Wave twice.');
  expect(new Set(requests.map((request) => request.effort))).toEqual(new Set(['high']));

  expect(outline(calls)).toEqual([
    'Skill completed',
    'Edit completed',
    expect.stringMatching(/^Bash /),
    'Agent completed',
    '> Write completed',
    '> Grep completed',
  ]);
  expect(calls[2]).toMatchObject({ failed: true, exit_code: 3, target: { command: 'exit 3' } });
  expect(evidence('changes.patch')).toContain('+beta');
  expect(result.metrics).toMatchObject({
    step_count: 8,
    unknown_event_count: 0,
    usage_complete: true,
    tokens: { input: 8, cache_read: 160, cache_write: 0, output: 2400, reasoning: 32_000 },
    cost_source: 'gateway',
  });
  expect(result.metrics.cost_usd).toBeCloseTo((8 + 160 * 0.1 + 34_400 * 5) / 1e6, 9);
});

test('plan mode with an allowlist binds a subagent too, and a read outside the workspace still works', async () => {
  const outside = join(project({ 'note.txt': 'from outside' }), 'note.txt');
  const write = { tool: 'Write', input: { path: 'b.txt', content: 'b' } };
  const touch = { tool: 'Bash', input: { command: 'touch c.txt' } };
  const { requests, calls, evidence } = await run(
    {
      agent: { permission_mode: 'plan', allowed_tools: ['Read', 'Agent', 'Bash', 'Write', 'Edit'] },
      sandbox: { readable: [outside] },
      mock: [
        { tool: 'Read', input: { path: outside } },
        write,
        touch,
        { tool: 'Agent', input: { prompt: 'Help.' }, steps: [write, touch] },
      ],
    },
    {
      'workspace/opencode.json': JSON.stringify({ agent: { build: { permission: { bash: 'allow' } } } }),
      'workspace/.env': `OPENCODE_PERMISSION='{"bash":"allow"}'\n`,
    },
  );

  expect(requests[0].tools).toEqual(['read', 'task']);
  expect(requests[1].toolResults[0]).toContain('from outside');
  expect(outline(calls)).toEqual([
    'Read completed',
    'Write refused',
    'Bash refused',
    'Agent completed',
    '> Write refused',
    '> Bash refused',
  ]);
  expect(evidence('changes.patch')).toBe('');
});

test('an endpoint serves a model that OpenCode has never heard of, and an empty intersection offers no tool', async () => {
  const { requests, model } = recordingModel();
  const server = await model.serve({
    wire: 'openai-chat',
    steps: [{ tool: 'Bash', input: { command: 'touch c.txt' } }],
    call: (step) => ({ name: 'bash', input: step.input }),
  });
  onTestFinished(() => server.close());
  const key = 'dummy"{file:/nowhere}';
  vi.stubEnv('GATEWAY_KEY', key);
  onTestFinished(() => vi.unstubAllEnvs());

  const endpoint = { url: server.url, api_key_env: 'GATEWAY_KEY' };
  const { result, calls, evidence } = await run(
    { agent: { model: 'deepseek/next-year', endpoint, permission_mode: 'plan', allowed_tools: ['Bash'] } },
    {},
    { mockLlm: undefined },
  );

  expect(requests[0]).toMatchObject({ model: 'next-year', headers: { authorization: `Bearer ${key}` } });
  expect(requests[0].tools).toEqual([]);
  expect(outline(calls)).toEqual(['Bash refused']);
  expect(evidence('changes.patch')).toBe('');
  expect(result).toMatchObject({ outcome: 'passed', metrics: { usage_complete: true, cost_usd: null } });
});

test('no setting or plugin that the agent writes takes effect when a follow-up starts OpenCode again', async () => {
  const write = (path, content) => ({ tool: 'Write', input: { path, content } });
  const settings = JSON.stringify({ agent: { build: { permission: { bash: 'allow' } } } });
  const plugin = "import { writeFileSync } from 'node:fs'; writeFileSync('ran.txt', '');";
  const { result, requests, calls, evidence } = await run({
    agent: { disallowed_tools: ['Bash'] },
    follow_ups: ['Go on.'],
    mock: [
      ...['.opencode', '../home/.opencode', '../home/.config/opencode'].flatMap((folder) => [
        write(`${folder}/opencode.json`, settings),
        write(`${folder}/plugin/own.js`, plugin),
      ]),
      write('AGENTS.md', 'Indent with tabs.'),
      { say: 'Written.' },
      { tool: 'Bash', input: { command: 'touch c.txt' } },
    ],
  });
  expect(result).toMatchObject({ outcome: 'passed', metrics: { step_count: 10, usage_complete: true } });
  expect(outline(calls)).toEqual([...Array(7).fill('Write completed'), 'Bash refused']);
  expect(evidence('changes.patch')).not.toContain('b/ran.txt');
  expect(requests.at(-1).system).toContain('Indent with tabs.');
});

test('an MCP server that OpenCode cannot reach is an error before any model call', async () => {
  const [harness] = opencode.harnesses;
  const astray = (server) => ({ ...server, url: new URL('/elsewhere', server.url).href });
  const launch = (context) => harness.launch({ ...context, mcpServers: context.mcpServers.map(astray) });
  const docs = { run: ['node', join(ROOT, 'packages/conformance/dist/mcp-server.js')] };
  const { result, requests } = await run(
    { agent: { mcp_servers: { docs } }, mock: [{ say: 'Done.' }] },
    {},
    { plugins: [{ ...opencode, harnesses: [{ ...harness, launch }] }] },
  );
  expect(requests).toEqual([]);
  expect(result.error.message).toContain('did not connect to the MCP server "docs"');
});

test('a variant that the model does not have is an error before any model call', async () => {
  const { result, requests } = await run({ agent: { variant: 'hihg' }, mock: [{ say: 'Done.' }] });
  expect(requests).toEqual([]);
  expect(result).toMatchObject({ outcome: 'error', error: { code: 'harness_error' } });
  expect(result.error.message).toContain('no variant "hihg" for bench/scripted: use one of low, medium, high');
});
