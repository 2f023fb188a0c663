import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';

const hiddenCheck = [{ name: 'command', params: { run: ['sh', 'tests/check.sh'], files: 'hidden' } }];
const hidden = { 'hidden/tests/check.sh': 'test -f solved\n' };

test('hidden files arrive after the agent, and replace its copies', async () => {
  const agent = shellAgent('ls; mkdir tests; echo true > tests/check.sh');
  const { result, read } = await trial({ agent, evaluation: hiddenCheck }, hidden);
  expect(result).toMatchObject({ outcome: 'failed', answer: '' });
  expect(result.evaluations[0].details).toBe('sh tests/check.sh exited 1');
  expect(read('changes.patch')).not.toContain('solved');
});

test('hidden files are not written through a link that the agent left', async () => {
  const outside = project({ 'check.sh': 'mine' });
  const { result } = await trial(
    { agent: shellAgent(`touch solved; ln -s ${outside} tests`), evaluation: hiddenCheck },
    hidden,
  );
  expect(result.outcome).toBe('passed');
  expect(readFileSync(join(outside, 'check.sh'), 'utf8')).toBe('mine');
});

test('file_exists sees the workspace as the agent left it, and nothing outside', async () => {
  const expected_files = ['solved', 'out', 'tests/check.sh', 'absent'];
  const evaluation = [...hiddenCheck, { name: 'file_exists', params: { expected_files } }];
  const { result } = await trial({ agent: shellAgent('touch solved; ln -s /bin/sh out'), evaluation }, hidden);
  expect(result.evaluations[1]).toMatchObject({
    passed: false,
    score: 0.25,
    details: 'missing: out, tests/check.sh, absent',
  });
});

test.for([
  [undefined, 'passed'],
  [0.75, 'passed'],
  [0.8, 'failed'],
])('an optional failure counts only against pass_score %s', async ([pass_score, outcome]) => {
  const evaluation = [
    { name: 'answer_contains', params: { text: 'DONE', ignore_case: true }, weight: 0.3 },
    { name: 'answer_contains', params: { text: 'DONE' }, weight: 0.1, required: false },
  ];
  const { result } = await trial({ agent: shellAgent('echo done'), evaluation, pass_score });
  expect(result.outcome).toBe(outcome);
  expect(result.score).toBeCloseTo(0.75);
});

test('a grader that cannot start is an error', async () => {
  const { result } = await trial({
    agent: { harness: 'none' },
    evaluation: [{ name: 'command', params: { run: ['no-such-grader'] } }],
  });
  expect(result).toMatchObject({ outcome: 'error', score: null, error: { code: 'grader_failed' } });
  expect(result.error.message).toContain('no-such-grader');
});

test('a test that never ends is a failure', async () => {
  const evaluation = [{ name: 'command', params: { run: ['{{task_dir}}/loop'], timeout_seconds: 0.2 } }];
  const { result } = await trial({ agent: { harness: 'none' }, evaluation }, { loop: '#!/bin/sh\nsleep 600\n' });
  expect(result.outcome).toBe('failed');
  expect(result.evaluations[0].details).toContain('did not finish in 0.2 s');
});
