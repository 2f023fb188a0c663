import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson } from './stored-run.js';

const exists = (file) => ({ name: 'file_exists', params: { expected_files: [file] } });
const says = { name: 'answer_contains', params: { text: 'yes' } };
const solved = { solution: 'solution' };

function projectOf(tasks, files = {}) {
  const documents = Object.entries(tasks).map(([id, task]) => [
    `${id}.task.yaml`,
    { id, prompt: 'Do it.', workspace: { files: { given: 'x' } }, ...task },
  ]);
  return project({ ...Object.fromEntries(documents), 'solution/made': 'x', ...files });
}

const byId = ({ summary }) => Object.fromEntries(summary.tasks.map((proof) => [proof.task_id, proof]));

test('a solution that fails and an untouched workspace that passes are named', async () => {
  const cwd = projectOf({
    sound: { ...solved, evaluation: [exists('made')], agent: { harness: 'command', options: { run: ['absent'] } } },
    answered: { solution_answer: 'yes', evaluation: [says] },
    wrong: { ...solved, evaluation: [exists('other'), says] },
    misanswered: { solution_answer: 'no', evaluation: [says] },
    vacuous: { ...solved, evaluation: [exists('given')] },
    bare: { evaluation: [exists('given')] },
  });
  const before = readdirSync(cwd);
  const checked = await benchJson(['check'], { cwd });
  expect(checked.exitCode).toBe(1);
  expect(byId(checked)).toMatchObject({
    sound: { status: 'proven', solution: { result: 'passed' }, untouched: { result: 'failed' } },
    answered: { status: 'proven' },
    wrong: { problems: ['the solution fails'] },
    misanswered: { problems: ['the solution fails'] },
    vacuous: { problems: ['the untouched workspace passes'] },
    bare: { problems: ['the untouched workspace passes'] },
  });
  expect(readdirSync(cwd)).toEqual(before);
  expect((await bench(['check', '--task', 'wrong'], { cwd })).stdout).toMatch(
    /^wrong failed .*\n {2}the solution fails\n {4}file_exists, on the solution: .*other/,
  );
});

test('a grader that trusts an exit code is unproven, and a broken one is an error', async () => {
  const running = (run, given = {}) => ({
    ...solved,
    workspace: { files: given },
    evaluation: [{ name: 'command', params: { run } }],
  });
  const assertion = "require('assert').equal(require('./add.js')(1, 2), 3)";
  const tests = `const test = require('node:test'); test('two', () => ${assertion});`;
  const cwd = projectOf(
    {
      script: running(['node', 'check.js'], { 'check.js': assertion }),
      python: running(['python3', '-c', 'from calc import add; assert add(1, 2) == 3']),
      printed: running(['sh', '-c', `test "$(node -p 'require("./add.js")(1, 2)')" = 3`]),
      unrun: running(['grep', '-s', '+', 'add.js']),
      tested: running(['node', '--test'], { 'add.test.js': tests }),
      partly: running(['node', '--test'], { 'add.test.js': `${tests} test('never', () => { throw 1; });` }),
      uninstalled: running(['python3', '-m', 'no_such_runner']),
    },
    { 'solution/add.js': 'module.exports = (a, b) => a + b;', 'solution/calc.py': 'def add(a, b): return a + b' },
  );
  const fooled = { status: 'unproven', unproven: [expect.stringContaining('code that only exits 0 would pass it')] };
  expect(byId(await benchJson(['check'], { cwd }))).toMatchObject({
    script: fooled,
    python: fooled,
    printed: { status: 'proven' },
    unrun: { status: 'proven' },
    tested: { status: 'proven' },
    partly: { status: 'unproven', unproven: [expect.stringContaining('does not pass: add.test.js > never')] },
    uninstalled: { status: 'error', problems: [expect.stringContaining('no_such_runner is missing')] },
  });
});

test('what cannot be tried is named as unproven, and no model is called', async () => {
  const plugin = `
    import { z } from '${new URL('../../core/dist/entries/spi.js', import.meta.url)}';
    export default { name: 'paid', spiVersion: 1, evaluators: [{
      name: 'paid', params: z.strictObject({}), model: () => ({ name: 'a/b', wire: 'openai-chat', url: 'http://127.0.0.1:1', keyVariable: 'PAID_KEY' }), evaluate() { throw new Error('called'); },
    }] };`;
  const cwd = projectOf(
    {
      asked: { ...solved, evaluation: [exists('made'), { name: 'llm_judge', params: { rubric: 'Is it good?' } }] },
      unsolved: { evaluation: [exists('made')] },
      spoken: { ...solved, evaluation: [exists('given'), says] },
      watched: { ...solved, evaluation: [exists('made'), { name: 'tool_called', params: { tool: 'Read' } }] },
      judged: { ...solved, evaluation: [exists('made'), { name: 'paid' }], snapshot: true },
    },
    { 'bench.yaml': { plugins: ['./paid.mjs'] }, 'paid.mjs': plugin },
  );
  const checked = await benchJson(['check'], { cwd });
  const lines = (...parts) => ({ status: 'unproven', unproven: parts.map((part) => expect.stringContaining(part)) });
  expect(checked.exitCode).toBe(0);
  expect(checked.stderr).not.toContain('PAID_KEY');
  expect(byId(checked)).toMatchObject({
    asked: lines('llm_judge calls a model'),
    unsolved: lines('no solution'),
    spoken: lines('answer_contains reads the answer', 'the untouched workspace fails only if'),
    watched: lines("tool_called reads an agent's events"),
    judged: lines('paid calls a model', 'the snapshot'),
  });
  expect((await bench(['check', '--strict', '--task', 'unsolved'], { cwd })).exitCode).toBe(1);
});

test('a grader that breaks is an error, and no proof that the untouched workspace fails', async () => {
  const cwd = projectOf({ a: { evaluation: [{ name: 'command', params: { run: ['not-installed'] } }] } });
  const checked = await benchJson(['check'], { cwd });
  expect(checked.exitCode).toBe(2);
  expect(byId(checked).a).toMatchObject({ status: 'error', problems: [expect.stringContaining('not-installed')] });
});

test('--trials fails a flaky task, and a crash of solution_run shows its output', async () => {
  const counter = `${project()}/runs`;
  const everyOther = `test -e made && echo >> ${counter} && test $(($(wc -l < ${counter}) % 2)) = 1`;
  const cwd = projectOf({
    flaky: {
      ...solved,
      sandbox: 'none',
      evaluation: [{ name: 'command', params: { run: ['sh', '-c', everyOther], tests: false } }],
    },
    steady: { ...solved, evaluation: [exists('made')] },
    crashed: { solution_run: ['sh', '-c', 'echo "cannot solve it" >&2; exit 4'], evaluation: [exists('made')] },
  });
  const { stdout, exitCode } = await bench(['check', '--trials', '4'], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/^flaky failed .*\n {2}it is flaky: the solution passed [1-3] of 4 times\n/m);
  expect(stdout).toMatch(
    /^crashed failed .*\n {2}the solution fails\n {2}solution_run: .* exited 4\n {4}cannot solve it\n/m,
  );
  expect(stdout).toContain('1 proven, 0 unproven, 2 failed');
});

test('a task is unproven when only its grader sees what runs the tests', async () => {
  const tools = project({ 'pyvenv.cfg': '', 'bin/runner': '#!/bin/sh\nexec node a.test.js' });
  const files = { 'a.test.js': "require('node:test')('made', () => void require('fs').statSync('made'));" };
  const task = {
    ...solved,
    workspace: { files },
    evaluation: [{ name: 'command', params: { run: [`${tools}/bin/runner`] } }],
  };
  const cwd = projectOf({ unseen: task, seen: { ...task, sandbox: { readable: [tools] } } });
  expect(byId(await benchJson(['check'], { cwd }))).toMatchObject({
    unseen: {
      status: 'unproven',
      unproven: [expect.stringContaining(`could not run the tests, since only the grader sees ${tools}:`)],
    },
    seen: { status: 'proven' },
  });
});
