import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { judged } from './support.js';

const plan = (judge, ...params) => {
  const tasks = params.map((given, index) => [`t${index}.task.yaml`, judged(`t${index}`, { params: given })]);
  return bench(['plan'], { cwd: project({ 'bench.yaml': { judge }, ...Object.fromEntries(tasks) }) });
};

test('an unknown provider, a missing model and bad params are refused together', async () => {
  const { stderr, exitCode } = await plan(
    { model: 'deepsek/chat' },
    {},
    { model: 'reasoning' },
    { rubric: ' ' },
    { expected_behaviour: 'a', expected_behavior: 'b' },
  );
  expect(stderr).toContain('judge.model is "deepsek/chat", which is not a model of a known provider');
  expect(stderr).toContain('judge.reasoning_model is not set');
  expect(stderr).toMatch(/params\.rubric.*must not be empty/);
  expect(stderr).toContain('cannot stand beside expected_behaviour');
  expect(exitCode).toBe(2);
});

test('a missing key is a warning, for the model in use alone', async () => {
  const { stderr, exitCode } = await plan({ model: 'deepseek/deepseek-chat', reasoning_model: 'anthropic/x' }, {});
  expect(stderr).toContain('DEEPSEEK_API_KEY is not set');
  expect(stderr).not.toContain('ANTHROPIC_API_KEY');
  expect(exitCode).toBe(0);
});
