import { runTrial } from '@bench/core';
import { expect, test } from 'vitest';
import command from '../../../harnesses/command/src/index.js';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, resultOf } from '../../cli/test/stored-run.js';
import { createScriptedModel } from '../../mock-model/src/index.js';
import { createJudge } from '../src/index.js';
import { judged, provider } from './support.js';

test('each task gets its own canned reply, with no judge set and no key', async () => {
  const cwd = project({
    'a.task.yaml': judged('a', { mock_judge: { score: 70, feedback: 'It does.' } }),
    'b.task.yaml': judged('b', { mock_judge: { score: 69 } }),
    'c.task.yaml': judged('c', { mock_judge: { error: 503 } }),
    'd.task.yaml': judged('d', { mock_judge: { say: 'Looks fine.', usage: { input: 1000, output: 200 } } }),
  });
  const { runDir, exitCode } = await benchJson(['run', '--mock-llm', '--trials', '1'], { cwd });

  expect(resultOf(runDir, 'a')).toMatchObject({
    outcome: 'passed',
    evaluations: [{ score: 0.7, details: 'scripted/judge gave 70 of 100: It does.' }],
    judging: { tokens: { total: 120 }, cost_usd: 0.0002 },
    metrics: { tokens: null, cost_usd: null },
  });
  expect(resultOf(runDir, 'b')).toMatchObject({ outcome: 'failed', score: 0.69 });
  expect(resultOf(runDir, 'c')).toMatchObject({
    outcome: 'error',
    score: null,
    error: { code: 'grader_failed', message: expect.stringContaining('HTTP 503') },
    judging: null,
  });
  expect(resultOf(runDir, 'd')).toMatchObject({
    outcome: 'error',
    score: null,
    error: { message: expect.stringContaining('"Looks fine."') },
    judging: { tokens: { total: 1200 }, cost_usd: 0.002 },
  });
  expect(exitCode).toBe(2);
});

test.each([
  ['anthropic/claude-sonnet-4-5', 'x-api-key', 'bench-dummy-key'],
  ['deepseek/deepseek-chat', 'authorization', 'Bearer bench-dummy-key'],
])('runTrial plays the reply on the wire of %s, and leaves the real judge alone', async (model, header, key) => {
  const real = await provider(() => [500, {}]);
  const requests = [];
  const result = await runTrial({
    task: judged('a', { mock_judge: { score: 85 }, agent: { harness: 'command', options: { run: ['true'] } } }),
    plugins: [command, createJudge({ model, endpoint: { url: real.url } })],
    resultsDir: project(),
    mockLlm: createScriptedModel({ onRequest: (request) => requests.push(request) }),
  });
  expect(result).toMatchObject({ outcome: 'passed', score: 0.85 });
  expect(requests).toMatchObject([{ model: model.split('/')[1], headers: { [header]: key } }]);
  expect(real.requests).toEqual([]);
});

test('a scripted run without mock_judge is refused', async () => {
  const { stderr, exitCode } = await bench(['plan', '--mock-llm'], { cwd: project({ 'a.task.yaml': judged('a') }) });
  expect(stderr).toMatch(/mock_judge.*is missing, so the scripted model has no reply for llm_judge/s);
  expect(exitCode).toBe(2);
});
