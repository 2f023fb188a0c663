import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { trial } from '../../../test/support/trial.js';
import plugin from '../src/index.js';

const call = (source, options = {}, task = {}, files = {}) => {
  const agent = { harness: 'function', options: { module: 'agent.mjs', ...options } };
  return trial(
    { agent, sandbox: 'none', ...task },
    { [agent.options.module]: source, ...files },
    { plugins: [plugin] },
  );
};
const taskFile = (module) => ({
  id: 'sample',
  prompt: 'Work.',
  agent: { harness: 'function', options: { module } },
  evaluation: [{ name: 'answer_contains', params: { text: 'done' } }],
});

test('the function gets the input and a context, and only what it returns is the answer', async () => {
  const source = `import { execSync } from 'node:child_process';
    export async function review(input, { prompt, workspace, trial }) {
      console.log('{"answer":"from a log"}');
      execSync('printf "no line end"', { stdio: 'inherit' });
      setInterval(() => {}, 1000);
      return { input, prompt, here: workspace === process.cwd(), task: trial.taskId, state: 'done' };
    }`;
  const { result, read } = await call(source, { export: 'review' }, { input: { names: ['é\n'] } });
  expect(result).toMatchObject({ outcome: 'passed', metrics: { unknown_event_count: 0 } });
  expect(JSON.parse(result.answer)).toEqual({
    input: { names: ['é\n'] },
    prompt: expect.stringContaining('Work.'),
    here: true,
    task: 'sample',
    state: 'done',
  });
  expect(read('stdout.log')).toContain('from a log');
});

const CJS = { module: 'agent.cjs' };
test.each([
  ['a default export', `export default () => 'done'`, {}],
  ['a method', `export class A { #word = 'done'; run() { return this.#word; } }`, { export: 'A', method: 'run' }],
  ['a method that is a field', `export default class { call = () => 'done' }`, { method: 'call' }],
  ['a static method', `export default class { static run() { return 'done'; } }`, { method: 'run' }],
  ["an object's method", `export default { word: 'done', run() { return this.word; } }`, { method: 'run' }],
  ['module.exports', `module.exports = () => 'done'`, CJS],
  ['a computed CommonJS name', `exports['r' + 'un'] = () => 'done'`, { ...CJS, export: 'run' }],
  ['a compiled default', `exports.__esModule = true; exports.default = () => 'done'`, CJS],
])('it calls %s', async (_, source, options) => {
  expect((await call(source, options)).result).toMatchObject({ error: null, answer: 'done' });
});

test.each([
  [`export default () => { throw new Error('EX_TEMPFAIL: down'); }`, {}, 'temporary_failure', /down/],
  [`import 'absent'; export default () => 'done'`, {}, 'harness_error', /cannot load .*agent\.mjs.*'absent'/],
  ['export default (', {}, 'harness_error', /cannot load .*SyntaxError/],
  ['export const review = () => 1', {}, 'harness_error', /no export "default".*one of: review$/],
  ['export default class {}', {}, 'harness_error', /is a class/],
  ['export default class {}', { method: 'run' }, 'harness_error', /has no method "run"/],
])('%s is an error that names its cause', async (source, options, code, message) => {
  const { result } = await call(source, options);
  expect(result).toMatchObject({ outcome: 'error', error: { code, message: expect.stringMatching(message) } });
});

test.each([
  [`() => { throw new RangeError('no luck'); }`, /threw RangeError: no luck/],
  ['() => 1n', /JSON cannot hold/],
  [`() => 'x'.repeat(3e6)`, /more than 2 MiB/],
  ['() => process.exit(3)', /exited 3/],
])('%s is a crash that counts', async (source, message) => {
  const { result } = await call(`export default ${source}`);
  expect(result).toMatchObject({
    outcome: 'failed',
    stop_reason: 'crashed',
    stop_details: expect.stringMatching(message),
  });
});

test('a long answer of many values arrives whole', async () => {
  const { result } = await call(`export default () => [...Array(150_000).fill(1), 'done']`);
  expect(result.outcome).toBe('passed');
});

test.each(['{ for (;;); }', 'new Promise(() => {})'])('a timeout stops %s', async (body) => {
  const { result } = await call(`export default () => ${body}`, {}, { limits: { timeout_seconds: 1 } });
  expect(result.outcome).toBe('timeout');
});

test("in bubblewrap the module has its own imports, and not the task's answers", async () => {
  const cwd = project({
    'package.json': '{}',
    'node_modules/half/index.js': `module.exports = 'do'`,
    'lib/rest.mjs': `export default 'ne'`,
    'src/agent.mjs': `import { existsSync } from 'node:fs'; import half from 'half'; import rest from '../lib/rest.mjs';
      export default (_, { taskDir }) => existsSync(taskDir + '/solution/a.txt') ? 'leaked' : half + rest;`,
    'tasks/a/solution/a.txt': 'done',
    'tasks/a/task.yaml': { ...taskFile('../../src/agent.mjs'), solution: 'solution', sandbox: 'bubblewrap' },
  });
  const run = await bench(['run', 'tasks', '--trials', '1', '--json'], { cwd });
  const result = readFileSync(join(JSON.parse(run.stdout).run_dir, 'trials/sample/default/1/result.json'), 'utf8');
  expect(JSON.parse(result)).toMatchObject({ error: null, answer: 'done' });

  writeFileSync(join(cwd, 'src/agent.mjs'), `export default () => 'done'`);
  const resumed = await bench(['run', '--resume', JSON.parse(run.stdout).run_dir], { cwd });
  expect(resumed.stderr).toContain('agent settings');
});

test.each([
  ['gone.mjs', undefined, 2, /task\.yaml.*agent\.options\.module.*no file \S+gone\.mjs/s],
  ['/agent.mjs', undefined, 2, /path from the task's folder/],
  ['agent.mjs', ['git'], 3, /"agent\.mjs" is not in command_allowlist/],
  ['agent.mjs', ['node'], 0, /^/],
  ['{{task_dir}}/agent.mjs', ['./agent.mjs'], 0, /^/],
])('the plan for %s with the allowlist %j exits %i', async (module, command_allowlist, exitCode, said) => {
  const cwd = project({ 'bench.yaml': { command_allowlist }, 'agent.mjs': '', 'task.yaml': taskFile(module) });
  expect(await startBench(['plan', 'task.yaml'], { cwd })).toMatchObject({
    exitCode,
    stderr: expect.stringMatching(said),
  });
});
