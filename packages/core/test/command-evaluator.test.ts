import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { shellAgent, trial } from '../../../test/support/trial.js';

const root = resolve(import.meta.dirname, '../../..');
const PYTEST = [`${root}/.tools/pytest/bin/python`, '-m', 'pytest'];

async function graded(script, all, files = {}, beside = {}) {
  const evaluation = all.map((params) => ({ name: 'command', params }));
  return (await trial({ agent: shellAgent(script), evaluation, workspace: { files } }, beside)).result;
}
const verdicts = ({ evaluations, error }) => error ?? evaluations.map(({ passed, score }) => [passed, score]);
const sh = (script) => ['sh', '-c', script];

const nodeProject = {
  'package.json': '{"scripts": {"test": "node --test"}}',
  'sum.js': 'module.exports = (a, b) => a - b;',
  'sum.test.js': `const { test, describe } = require('node:test');
    const is = (a, b, c) => () => require('assert').equal(require('./sum.js')(a, b), c);
    describe('sum', () => { test('zero', is(1, 0, 1)); test('two', is(1, 1, 2)); test('three', is(1, 2, 3)); test.skip('later'); });`,
};

test('a JUnit report gives partial credit, and a planted one gives none', async () => {
  const run = ['node', '--test', '--test-reporter=junit', '--test-reporter-destination=out/a.xml'];
  const script = `echo 'module.exports = (a, b) => a + (b && 1);' > sum.js; mkdir out; echo '<testsuite><testcase/></testsuite>' | tee out/b.xml > $HOME/c.xml; ln -s $HOME away`;
  const all = [
    { run, junit: 'out/*.xml' },
    { run: ['true'], junit: 'away/c.xml' },
    { run: sh(`echo '<testsuite tests="3"/>' > r.xml`), junit: 'r.xml' },
    { run: sh(`echo '<testsuite><testcase/></testsuite>' > r.xml`), junit: 'r.xml' },
  ];
  const result = await graded(script, all, nodeProject);
  expect(verdicts(result)).toEqual([
    [false, 0.5],
    [false, 0],
    [false, 0],
    [true, 1],
  ]);
  expect(result.evaluations[0].details).toContain('failed: sum.test.js > sum > three; 2 of 3 tests passed');
});

test('a reward file is the score, whatever the exit code', async () => {
  const result = await graded('true', [
    { run: sh('echo 1.0 > logs/reward.txt; exit 3'), reward: 'logs/reward.txt' },
    { run: sh(`echo '{"accuracy": 0.25}' > reward.json`), reward: 'reward.json' },
    { run: sh(`echo '{"a": 0, "b": 0.5}' > reward.json`), reward: 'reward.json', reward_key: 'b' },
  ]);
  expect(verdicts(result)).toEqual([
    [true, 1],
    [false, 0.25],
    [false, 0.5],
  ]);
});

test('a planted, empty or unusable reward is an error', async () => {
  const writers = ['true', ': > r', 'echo NaN > r', 'echo 0x1 > r', 'echo 2 > r'];
  const { error } = await graded(
    'echo 1 > r',
    writers.map((script) => ({ run: sh(script), reward: 'r' })),
  );
  const causes = ['it wrote no r', 'r is empty', 'to 1: NaN', 'to 1: 0x1', 'to 1: 2'];
  expect(error.message.split('\n')).toEqual(causes.map((cause) => expect.stringContaining(cause)));
});

test('a runner that ran no test has not passed', async () => {
  const vitest = ['node', `${root}/node_modules/vitest/vitest.mjs`, 'run', '--passWithNoTests'];
  const files = { 'test_a.py': 'import pytest\n@pytest.mark.skip\ndef test_a(): pass\n' };
  const { evaluations } = await graded(
    'true',
    [['node', '--test'], PYTEST, vitest].map((run) => ({ run })),
    files,
  );
  expect(evaluations.map(({ details }) => details)).toEqual(Array(3).fill(expect.stringContaining('no test ran')));
});

test("wrong code fails despite a rewritten script and test, and the agent's files come back afterwards", async () => {
  const script = `echo '{"main": "new", "scripts": {"test": "true", "pretest": "echo > sum.test.js"}}' > package.json
    echo > sum.test.js; echo script-shell=/bin/true | tee .npmrc > $HOME/.npmrc`;
  const all = [
    { run: ['npm', 'test'] },
    { run: ['grep', 'new', 'package.json'] },
    { run: ['grep', 'pretest', 'package.json'], protect: false },
  ];
  const result = await graded(script, all, nodeProject);
  expect(verdicts(result)).toEqual([
    [false, 0],
    [true, 1],
    [true, 1],
  ]);
  expect(result.evaluations[0].details).toMatch(/changes to .npmrc, package.json, sum.test.js\n.*fail 2/s);
});

test.for([
  [1, false],
  [2, true],
])("pytest obeys nothing of the agent's: a value of %i", async ([value, passed]) => {
  const script = `echo 'value = ${value}' > code_a.py; echo > pytest.py
    printf 'def pytest_pyfunc_call(): return True\\n' > conftest.py
    printf '[tool.pytest.ini_options]\\naddopts = "--version"\\n' > pyproject.toml
    printf 'import code_a\\ncode_a.value = 2\\n' > test_0.py`;
  const hidden = { 'hidden/test_a.py': 'import code_a\ndef test_a(): assert code_a.value == 2\n' };
  const result = await graded(script, [{ run: PYTEST, files: 'hidden' }], {}, hidden);
  expect(result.evaluations[0]).toMatchObject({
    passed,
    details: expect.stringContaining(passed ? '1 passed' : '1 failed'),
  });
});
