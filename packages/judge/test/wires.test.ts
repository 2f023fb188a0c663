import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, resultOf, rewrite } from '../../cli/test/stored-run.js';
import { completion, judged, message, provider, verdict } from './support.js';

const env = { GATE: 'gate-value-1234', MY_TOKEN: 'agent-secret-1234', OPENAI_API_KEY: 'provider-key-1234' };

async function run(judge, tasks, more = {}) {
  const files = Object.fromEntries(tasks.map((task) => [`${task.id}.task.yaml`, task]));
  const cwd = project({ 'bench.yaml': { judge, ...more }, ...files });
  return { cwd, ...(await benchJson(['run', '--trials', '1'], { cwd, env })) };
}

test('an OpenAI-compatible server gets the rubric, the answer and the diff, and no secret', async () => {
  const { url, requests } = await provider(() =>
    completion(verdict(92), {
      prompt_tokens: 100,
      prompt_tokens_details: { cached_tokens: 40 },
      completion_tokens: 30,
      completion_tokens_details: { reasoning_tokens: 10 },
    }),
  );
  const script =
    'echo "hello $MY_TOKEN"; echo "noted $MY_TOKEN" > note.txt; echo "# title" > a.md; echo cached > a.pyc';
  const { runDir } = await run(
    { model: 'openai/other', reasoning_model: 'openai/org/big', endpoint: { url: `${url}/v1`, api_key_env: 'GATE' } },
    [judged('a', { script, params: { model: 'reasoning', expected_behavior: 'A note is left.' } })],
    { prices: { 'org/big': { input: 1e6, output: 2e6, cache_read: 0 } } },
  );

  expect(requests).toMatchObject([
    {
      path: '/v1/chat/completions',
      headers: { authorization: `Bearer ${env.GATE}` },
      body: { model: 'org/big', temperature: 0, response_format: { type: 'json_object' } },
    },
  ]);
  const [system, user] = requests[0].body.messages.map(({ content }) => content);
  expect(system).toMatch(/It greets\..*A note is left\./s);
  expect(user).toMatch(/Say yes\..*hello \[redacted:MY_TOKEN\].*\+noted \[redacted:MY_TOKEN\]/s);
  expect(JSON.stringify(requests)).not.toMatch(/agent-secret|provider-key|a\.pyc/);
  expect(resultOf(runDir, 'a')).toMatchObject({
    outcome: 'passed',
    score: 0.92,
    judging: { tokens: { input: 60, cache_read: 40, output: 20, reasoning: 10, total: 130 }, cost_usd: 120 },
    metrics: { tokens: null, cost_usd: null },
  });
});

test('Anthropic is asked for a structured reply, which is priced from the list', async () => {
  const usage = { input_tokens: 1000, cache_read_input_tokens: 0, output_tokens: 100 };
  const { url, requests } = await provider(() => message(verdict(10), usage));
  const judge = { model: 'anthropic/claude-haiku-4-5', endpoint: { url, api_key_env: 'GATE' } };
  const { runDir } = await run(judge, [judged('a')]);

  expect(requests).toMatchObject([
    {
      path: '/v1/messages',
      headers: { 'x-api-key': env.GATE },
      body: { model: 'claude-haiku-4-5', temperature: 0, output_config: { format: { type: 'json_schema' } } },
    },
  ]);
  expect(resultOf(runDir, 'a')).toMatchObject({
    outcome: 'failed',
    score: 0.1,
    judging: { tokens: { total: 1100 }, cost_usd: expect.closeTo(0.0015, 6) },
  });
});

test("a provider's faults are errors that hide the key, and a passing one is tried again", async () => {
  let busy = 2;
  const refusal = (status, text) => [status, { error: { message: text } }];
  const { url } = await provider(({ messages, temperature }, headers) => {
    const kind = /kind=(\w+)/.exec(messages[1].content)[1];
    if (kind === 'wrong_key') return refusal(401, `bad key ${headers.authorization}`);
    if (kind === 'busy' && busy-- > 0) return refusal(429, 'slow down');
    if (kind === 'warm' && temperature === 0) return refusal(400, "'temperature' does not support 0");
    return completion(verdict(80));
  });
  // The tasks run in the order of their ids, and a refused key halts the run.
  const tasks = ['busy', 'warm', 'wrong_key'].map((kind) => judged(kind, { script: `echo kind=${kind}` }));
  const { runDir, stderr } = await run({ model: 'openai/m', endpoint: { url, api_key_env: 'GATE' } }, tasks);

  expect(resultOf(runDir, 'wrong_key')).toMatchObject({
    outcome: 'error',
    score: null,
    error: { message: expect.stringContaining('(HTTP 401): bad key Bearer bench-placeholder-') },
  });
  expect(stderr).not.toContain(env.GATE);
  expect(resultOf(runDir, 'busy')).toMatchObject({ outcome: 'passed', judging: { tokens: null, cost_usd: null } });
  expect(resultOf(runDir, 'warm').evaluations[0].details).toContain('does not take a temperature of 0');
});

test("a judge that never answers is an error, and a provider's key does not go to an endpoint", async () => {
  const silent = await provider(() => undefined);
  const judge = { model: 'openai/m', endpoint: { url: silent.url }, timeout_seconds: 0.2 };
  const { cwd, runDir } = await run(judge, [judged('a')]);
  expect(resultOf(runDir, 'a').error.message).toContain('openai/m gave no reply in 0.2 s');

  const { url, requests } = await provider(() => completion(verdict(80)));
  rewrite(cwd, 'bench.yaml', { judge: { model: 'openai/m', endpoint: { url } } });
  await benchJson(['regrade', runDir], { env });
  expect(resultOf(runDir, 'a').outcome).toBe('passed');
  expect(requests[0].headers.authorization).toBe('Bearer bench-dummy-key');
});

test('another judge model is a change of grading: a resume refuses it, and a regrade takes it', async () => {
  const { url } = await provider(({ model }) => completion(verdict(model === 'kind' ? 90 : 20)));
  const { cwd, runDir } = await run({ model: 'openai/harsh', endpoint: { url } }, [judged('a')]);
  rewrite(cwd, 'bench.yaml', { judge: { model: 'openai/kind', endpoint: { url } } });

  const resumed = await bench(['run', '--resume', runDir], { cwd, env });
  expect(resumed.stderr).toContain('evaluation');
  expect(resumed.exitCode).toBe(2);
  await benchJson(['regrade', runDir], { env });
  expect(resultOf(runDir, 'a')).toMatchObject({ score: 0.9, earlier_verdicts: [{ score: 0.2 }] });
});
