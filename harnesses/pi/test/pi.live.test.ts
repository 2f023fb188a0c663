import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { createScriptedModel } from '@bench/mock-model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../../test/support/project.js';
import pi from '../src/index.js';

const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nBody of ${name}.\n`;
const write = { tool: 'Write', input: { path: 'new.txt', content: 'new\n' } };
const touch = { tool: 'Bash', input: { command: 'touch touched.txt' } };

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** One trial on the real Pi. With `real`, it is no mock run: the task's `endpoint` leads to the script instead. */
async function trial({ agent = {}, files = {}, real = false, ...task }) {
  const requests = [];
  const model = createScriptedModel({ onRequest: (request) => requests.push(request) });
  let endpoint = {};
  if (real) {
    const server = await model.serve({ steps: [], wire: 'openai-chat', call: () => undefined });
    onTestFinished(() => server.close());
    stubEnv('GATEWAY_KEY', '!dummy$key-0123456789');
    endpoint = { endpoint: { url: server.url, api_key_env: 'GATEWAY_KEY' } };
  }
  const dir = project({
    'task.yaml': {
      id: 'probe',
      prompt: 'Go.',
      workspace: { template: 'workspace' },
      agent: { harness: 'pi', ...endpoint, ...agent },
      evaluation: [{ name: 'answer_contains', params: { text: 'Done' } }],
      ...task,
    },
    'workspace/a.txt': 'alpha\n',
    ...files,
  });
  const resultsDir = project();
  const mockLlm = real ? undefined : model;
  const result = await runTrial({ task: join(dir, 'task.yaml'), plugins: [pi], resultsDir, mockLlm });
  const evidence = (name) =>
    readFileSync(
      join(
        resultsDir,
        readdirSync(resultsDir, { recursive: true }).find((f) => f.endsWith(name)),
      ),
      'utf8',
    );
  const events = evidence('events.jsonl').split('\n').filter(Boolean).map(JSON.parse);
  return { result, requests, evidence, calls: events.filter(({ type }) => type === 'tool_call') };
}

test('every tool works, settings reach the model, the host does not, and the figures add up', async () => {
  stubEnv('HOME', project({ '.pi/agent/APPEND_SYSTEM.md': 'LEAK', '.agents/skills/x/SKILL.md': skill('x', 'LEAK') }));
  stubEnv('OPENAI_API_KEY', 'dummy-LEAK');
  const prompt = '/skill:tidy  the rest \r\n';
  const { result, requests, calls, evidence } = await trial({
    sandbox: { readable: [process.env.HOME] },
    prompt,
    agent: { variant: 'max', system_prompt: 'a.txt', plugins: ['skills'] },
    files: { 'skills/tidy/SKILL.md': skill('tidy', 'Tidies up.'), 'workspace/AGENTS.md': 'Own rules.' },
    mock: [
      { error: 500, times: 2 },
      { tool: 'Skill', input: { name: 'tidy' } },
      write,
      { tool: 'Edit', input: { path: 'a.txt', old: 'alpha', new: 'beta' } },
      { tool: 'Read', input: { path: 'a.txt' } },
      { tool: 'Glob', input: { pattern: 'new.*' } },
      { tool: 'Grep', input: { pattern: 'beta' } },
      { tool: 'Bash', input: { command: 'echo "key=$OPENAI_API_KEY"; exit 3' } },
      { say: 'Done\u2028now.', usage: { input: 1, cache_read: 20, cache_write: 4, output: 8, reasoning: 16 } },
    ],
  });

  expect(result).toMatchObject({ outcome: 'passed', answer: 'Done\u2028now.', mock: true });
  expect(result.provenance).toMatchObject({ harness_version: '1.10.0', model: 'scripted/model' });
  expect(result.metrics).toMatchObject({
    step_count: 8,
    failed_tool_call_count: 1,
    unknown_event_count: 0,
    tokens: { input: 701, cache_read: 20, cache_write: 4, output: 148, reasoning: 16, total: 889 },
    usage_complete: true,
    cost_source: 'gateway',
  });
  expect(result.metrics.cost_usd).toBeCloseTo((701 + 20 * 0.1 + 4 * 1.25 + 164 * 5) / 1e6, 10);
  expect(calls.map(({ name }) => name)).toEqual(['Read', 'Write', 'Edit', 'Read', 'Glob', 'Grep', 'Bash']);
  expect(calls[0].target.skill).toBe('tidy');
  expect(calls[6]).toMatchObject({ exit_code: 3, failed: true });
  expect(evidence('changes.patch')).toMatch(/\+beta.*\+new/s);

  const last = requests.at(-1);
  expect(requests).toHaveLength(10);
  expect(last).toMatchObject({ userTexts: [prompt], effort: 'max' });
  expect(last.system).toMatch(/coding assistant.*a\.txt.*AGENTS\.md">\s+Own rules\..*Tidies up\./s);
  expect(last.toolResults.join('|')).toMatch(/Body of tidy.*\|beta\n\|new\.txt\|a\.txt:1: beta\|key=\n/s);
  expect(JSON.stringify(requests)).not.toContain('LEAK');
});

test('an empty intersection offers no tool, calls are recorded as refused, and a leading @ is text', async () => {
  const prompt = `@a.txt ${'é€ '.repeat(50_000)}\n\n`;
  const { requests, calls } = await trial({
    agent: { permission_mode: 'plan', allowed_tools: ['Write', 'Bash'] },
    prompt: undefined,
    prompt_file: 'prompt.md',
    files: { 'prompt.md': prompt },
    mock: [write, touch],
  });
  expect(requests[0].tools).toEqual([]);
  expect(requests[0].userTexts.map((text) => text === prompt)).toEqual([true]);
  expect(calls.map(({ status }) => status)).toEqual(['refused', 'refused']);
});

test('an endpoint gets a key that Pi would expand as written, and a model without a price has no cost', async () => {
  const { result, requests, evidence } = await trial({ real: true, agent: { model: 'local/m1:7b', variant: 'off' } });
  expect(result).toMatchObject({ outcome: 'passed', mock: false, metrics: { cost_usd: null, tokens: { total: 120 } } });
  expect(requests).toMatchObject([
    { model: 'm1:7b', effort: 'none', headers: { authorization: 'Bearer !dummy$key-0123456789' } },
  ]);
  expect(evidence('stdout.log')).not.toContain('key-0123456789');
});

test("a model outside Pi's catalogue is not charged at another's price", async () => {
  const { result } = await trial({ real: true, agent: { model: 'groq/unlisted' } });
  expect(result).toMatchObject({ outcome: 'passed', metrics: { cost_usd: null, tokens: { total: 120 } } });
});

test.each([
  [{ model: 'anthropic/sonnet' }, /chose the model anthropic\/claude-sonnet/],
  [{ model: 'openai/gpt-4o', variant: 'high' }, /"high" to "off"/],
])('what Pi silently makes of %j is an error', async (agent, message) => {
  const { result } = await trial({ real: true, agent });
  expect(result).toMatchObject({
    outcome: 'error',
    error: { code: 'harness_error', message: expect.stringMatching(message) },
  });
});
