import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { benchJson, resultOf, task } from '../../cli/test/stored-run.js';

const evaluation = [{ name: 'llm_judge', params: { rubric: 'It greets.' } }];
const judged = (id, mock_judge) => task(id, 'echo hello', { evaluation, mock_judge });

test('each task gets its own canned reply, with no judge set and no key', async () => {
  const cwd = project({
    'a.task.yaml': judged('a', { score: 70, feedback: 'It does.' }),
    'b.task.yaml': judged('b', { score: 69 }),
    'c.task.yaml': judged('c', { error: 503 }),
    'd.task.yaml': judged('d', { say: 'Looks fine.', usage: { input: 1000, output: 200 } }),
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
