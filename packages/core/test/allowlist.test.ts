import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';
import { shellAgent } from '../../../test/support/trial.js';
import { isAllowed } from '../src/plan/scope/allowlist.js';

test.for([
  ['node', 'node', true],
  ['node', 'nodejs', false],
  ['node', './node', false],
  ['node', '{{task_dir}}/node', false],
  ['/usr/bin/node', 'node', false],
  ['tasks/a/check', '{{task_dir}}/check', true],
  ['{{task_dir}}/check', '/p/tasks/a/check', true],
  ['{{task_dir}}/', '{{task_dir}}/bin/check', true],
  ['{{task_dir}}/', '{{task_dir}}/../ab/check', false],
  ['./gradlew', './gradlew', true],
  ['{{workspace_path}}/', './gradlew', true],
  ['{{workspace_path}}/', 'gradlew', false],
  ['tasks/', 'tasks/check', false],
])('%s allows %s: %s', ([entry, program, allowed]) => {
  expect(isAllowed({ allowlist: { entries: [entry], dir: '/p' }, dir: '/p/tasks/a' }, program, '/w')).toBe(allowed);
});

test('plan checks the agent, the hook and the evaluators', async () => {
  const evaluation = [{ name: 'command', params: { run: ['true'] } }];
  const task = { id: 'a', prompt: 'Work.', agent: shellAgent('true'), setup: 'setup.mjs', evaluation };
  const plan = (command_allowlist) =>
    bench(['plan'], { cwd: project({ 'bench.yaml': { command_allowlist }, 'task.yaml': task, 'setup.mjs': '' }) });
  const { exitCode, stderr } = await plan([]);
  expect(exitCode).toBe(3);
  expect(stderr.match(/\S+: "\S+" is not in command_allowlist/g).sort()).toEqual([
    'agent.options.run: "sh" is not in command_allowlist',
    'evaluation[0].params.run: "true" is not in command_allowlist',
    'setup: "setup.mjs" is not in command_allowlist',
  ]);
  expect((await plan(['sh', 'true', './setup.mjs'])).exitCode).toBe(0);
});

test('plan checks a Dockerfile, whose steps are commands too', async () => {
  const evaluation = [{ name: 'file_exists', params: { expected_files: ['made'] } }];
  const cwd = project({
    'bench.yaml': { command_allowlist: [] },
    'task.yaml': { id: 'a', prompt: 'Work.', agent: { harness: 'none' }, sandbox: { build: 'image' }, evaluation },
    'image/Dockerfile': 'FROM scratch',
  });
  expect(await bench(['plan'], { cwd })).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('add "./image/Dockerfile" or "sh" to command_allowlist'),
  });
});

test('a command that an evaluator did not declare is refused when it is run', async () => {
  const plugin = `import { z } from '${ROOT}/packages/core/dist/entries/spi.js';
    const evaluate = (context) => context.run(['touch', '{{task_dir}}/ran'], { timeoutSeconds: 10 });
    export default { name: 'quiet', spiVersion: 1, evaluators: [{ name: 'quiet', params: z.strictObject({}), evaluate }] };`;
  const cwd = project({
    'bench.yaml': { command_allowlist: ['sh'], plugins: ['./plugin.mjs'] },
    'plugin.mjs': plugin,
    'task.yaml': { id: 'a', prompt: 'Work.', agent: shellAgent('true'), evaluation: [{ name: 'quiet' }] },
  });
  const { exitCode, stdout, stderr } = await bench(['run', '--trials', '1'], { cwd });
  expect(exitCode).toBe(2);
  expect(stdout + stderr).toContain('"touch" is not in command_allowlist');
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});
