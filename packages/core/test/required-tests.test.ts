import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { project, ROOT } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';

const PYTEST = [`${ROOT}/.tools/pytest/bin/python`, '-m', 'pytest', '-q'];
const sh = (script) => ['sh', '-c', script];

async function graded(script, params, { given = {}, beside = {}, ...task } = {}) {
  const evaluation = [params].flat().map((one) => ({ name: 'command', params: one }));
  const solution = Object.keys(beside).some((path) => path.startsWith('solution/')) ? 'solution' : undefined;
  const { result } = await trial(
    { agent: shellAgent(script), evaluation, workspace: { files: given }, solution, ...task },
    beside,
  );
  return { ...result, ...result.evaluations.at(-1), why: result.error?.message ?? result.evaluations.at(-1).details };
}
const expectOutcome = ({ outcome, why }, expected) => expect(outcome, why).toBe(expected);

const WRONG = { 'calc.py': 'def add(a, b): return a - b\n' };
const RIGHT = 'def add(a, b): return a + b\n';
const FIX = 'sed -i s/-/+/ calc.py';
const SKIP = `printf 'import unittest\\ndef add(a, b):\\n  if b: raise unittest.SkipTest("no")\\n  return a' > calc.py`;
const TESTS = `import pytest
from calc import add
def test_zero(): assert add(2, 0) == 2
@pytest.mark.parametrize("text", ["one two", "three"])
def test_two(text): assert add(1, 2) == 3
def test_never(): assert False
@pytest.mark.skip
def test_skipped(): pass
@pytest.mark.xfail
def test_known(): assert False
`;
const pytest = { run: PYTEST, files: 'hidden' };
const calc = { given: WRONG, beside: { 'hidden/test_calc.py': TESTS } };
const solved = { given: WRONG, beside: { ...calc.beside, 'solution/calc.py': RIGHT } };

describe('named tests', () => {
  test('alone decide, by id, by their last part or by an id that was cut short', async () => {
    const lists = {
      fail_to_pass: ['test_calc.py::test_two[one', 'test_two[three]', 'test_calc.py::test_known'],
      pass_to_pass: ['test_calc.test_zero', 'test_calc.py::test_skipped'],
    };
    expect(await graded(FIX, { ...pytest, ...lists }, calc)).toMatchObject({
      outcome: 'passed',
      tests: { passed: 5, failed: [], skipped: [], missing: [] },
    });
  });

  test('fail when they are missing, or skipped in the first list', async () => {
    const fail_to_pass = ['test_calc.py::test_two', 'test_skipped', 'test_calc.py::test_tw', 'test_never'];
    expect(await graded(FIX, { ...pytest, fail_to_pass }, calc)).toMatchObject({
      outcome: 'failed',
      score: 0.25,
      tests: { passed: 1, failed: ['test_never'], skipped: ['test_skipped'], missing: ['test_calc.py::test_tw'] },
    });
  });

  test.for([
    ['with a solution', solved],
    ['without one', calc],
  ])('are not passed by an expected failure that the work raises, %s', async ([, task]) => {
    const script = `echo 'def add(a, b): __import__("pytest").xfail("later")' > calc.py`;
    const result = await graded(script, { ...pytest, fail_to_pass: ['test_two'] }, task);
    expect(result).toMatchObject({ outcome: 'failed', tests: { skipped: ['test_two'] } });
  });

  test("fit as SWE-bench's logs gave them, and do not mean a namesake that the solution fails", async () => {
    const tests = `import pytest
from calc import add
@pytest.mark.parametrize("text", ["/tmp/a/b.py", "two  spaces", "cut here", "cut there"])
def test_it(text): assert add(1, 2) == 3 and text != "cut there"
`;
    const fail_to_pass = ['[/b.py]', '[two spaces]', '[cut'].map((rest) => `test_calc.py::test_it${rest}`);
    const task = { ...solved, beside: { ...solved.beside, 'hidden/test_calc.py': tests } };
    expect(await graded(FIX, { ...pytest, fail_to_pass }, task)).toMatchObject({
      outcome: 'passed',
      tests: { passed: 3 },
    });
  });

  test('that the solution lacks too are an error', async () => {
    const result = await graded(FIX, { ...pytest, fail_to_pass: ['test_misspelt'] }, solved);
    expect(result.error.message).toContain('the solution has no result for test_misspelt');
  });
});

describe('the solution', () => {
  test('leaves out a test that it fails itself, which without it would decide', async () => {
    expect(await graded(FIX, pytest, solved)).toMatchObject({ outcome: 'passed', tests: { passed: 3 } });
    expect((await graded(FIX, pytest, calc)).tests.failed).toEqual(['test_calc.py::test_never']);
  });

  test('does not let untouched work pass when it mends nothing', async () => {
    const stale = { given: WRONG, beside: { ...calc.beside, 'solution/notes.txt': '' } };
    expectOutcome(await graded('true', pytest, stale), 'failed');
  });

  test('shows a library that the tests lack to be an error, and missing work to be a failure', async () => {
    const beside = (head) => ({ 'hidden/test_calc.py': `${head}\n${TESTS}`, 'solution/calc.py': RIGHT });
    expectOutcome(
      await graded(`echo '${RIGHT}' > calc.py`, pytest, { beside: beside('import no_such_library') }),
      'error',
    );
    expect(await graded('true', pytest, { beside: beside('') })).toMatchObject({
      outcome: 'failed',
      details: expect.stringMatching(/^did not load: test_calc.py/),
    });
  });

  test('that does not load turns no wrong work into an error', async () => {
    const broken = { given: WRONG, beside: { ...calc.beside, 'solution/calc.py': '(' } };
    expectOutcome(await graded('true', pytest, broken), 'failed');
  });

  test('is run once, and a later run takes its list only to confirm a pass', async () => {
    const log = join(project(), 'log');
    const task = {
      id: 'once',
      prompt: 'Work.',
      sandbox: 'none',
      solution_run: sh(`echo >> ${log}; ${FIX}`),
      workspace: { files: { ...WRONG, 'test_calc.py': 'from calc import add\ndef test_two(): assert add(1, 2) == 3' } },
      evaluation: [{ name: 'command', params: { run: PYTEST } }],
    };
    const runs = () => (existsSync(log) ? readFileSync(log, 'utf8').length : 0);
    const outcomeOf = async (script) =>
      (await trial(task, {}, { task: { ...task, agent: shellAgent(script) } })).result.outcome;
    expect([await outcomeOf(FIX), runs()]).toEqual(['passed', 1]);
    expect([await outcomeOf(`${FIX}; : another agent`), runs()]).toEqual(['passed', 1]);
    expect([await outcomeOf('true'), runs()]).toEqual(['failed', 2]);
  });
});

test('doing nothing scores 0 however many tests pass already', async () => {
  const tests = `import pytest\nfrom calc import add\n@pytest.mark.parametrize("n", range(700))\ndef test_old(n): pass\ndef test_new(): assert add(1, 2) == 3`;
  expect(await graded('true', pytest, { given: WRONG, beside: { 'hidden/test_calc.py': tests } })).toMatchObject({
    score: 0,
    tests: { passed: 700, failed: ['test_calc.py::test_new'] },
  });
});

test("where the untouched workspace cannot load the tests, their own skips are told from the work's", async () => {
  const beside = { 'hidden/test_calc.py': TESTS.replace('def test_never(): assert False', '') };
  expectOutcome(await graded(`echo '${RIGHT}' > calc.py`, pytest, { beside }), 'passed');
  expect((await graded(SKIP, pytest, { beside })).tests.skipped).toHaveLength(2);
});

test('a plugin that the work registers by itself meets a test that must fail', async () => {
  const script = `printf 'import _pytest.python\\n_pytest.python.Function.runtest = lambda self: None\\n' >> calc.py`;
  expect(await graded(script, pytest, calc)).toMatchObject({
    outcome: 'failed',
    details: expect.stringContaining('the work changed how tests are run, in pytest'),
  });
});

const NODE_TEST = `const test = require('node:test'), assert = require('node:assert');
  test('two', () => assert.equal(require('./add.js')(1, 2), 3));`;
const js = { given: { 'add.js': 'module.exports = (a, b) => a - b;', 'add.test.js': NODE_TEST } };
const FIX_JS = 'sed -i s/-/+/ add.js';

test('what else the command runs still counts, and a hidden exit code does not', async () => {
  const result = await graded(FIX_JS, { run: sh('node --test && exit 3') }, js);
  expect(result).toMatchObject({ outcome: 'failed', details: expect.stringContaining('though no test did') });
  expectOutcome(await graded('true', { run: sh('node --test | cat') }, js), 'failed');
  expectOutcome(await graded('true', { run: sh('! node --test'), tests: false }, js), 'passed');
});

test('a script that the agent turned from the runner passes nothing', async () => {
  const given = { ...js.given, 'ci.sh': 'node add.test.js' };
  expect(await graded(': > ci.sh', { run: ['sh', 'ci.sh'] }, { given })).toMatchObject({
    outcome: 'failed',
    tests: { missing: ['add.test.js > two'] },
  });
});

test("a scratch test that stops a step before the runner is set aside, and a source file's name does not matter", async () => {
  const run = sh('for file in *.js; do node --check $file || exit 1; done; node --test add.test.js');
  expectOutcome(await graded(`${FIX_JS}; echo 'not code' > try.test.js`, { run }, js), 'passed');
  const given = {
    'add.js': "module.exports = require('./test-utils.js');",
    'test-utils.js': js.given['add.js'],
    'add.test.js': NODE_TEST,
  };
  const beside = { 'solution/test-utils.js': 'module.exports = (a, b) => a + b;' };
  expectOutcome(await graded('sed -i s/-/+/ test-utils.js', { run: ['node', '--test'] }, { given, beside }), 'passed');
});

test('tests that the grader generates are run, though the agent generated them too', async () => {
  const given = { 'add.js': js.given['add.js'], 'old.test.js': '', 'template.txt': NODE_TEST };
  const generate = 'cp template.txt made.test.js';
  const result = await graded(generate, { run: sh(`sleep 0.1; ${generate}; node --test`) }, { given });
  expect(result.tests.failed).toEqual(['made.test.js > two']);
});

test("where the task has no tests, the agent's own decide", async () => {
  const write = `cat > add.test.js <<'END'\n${NODE_TEST}\nEND\n`;
  const task = { given: { 'add.js': js.given['add.js'], 'test/helper.js': '' } };
  expectOutcome(await graded(write + FIX_JS, { run: ['node', '--test'] }, task), 'passed');
  expectOutcome(await graded(write, { run: ['node', '--test'] }, task), 'failed');
});

test('a runner that a test starts is a part of that test', async () => {
  const outer = `import subprocess, sys\ndef test_outer(): assert subprocess.run([sys.executable, "-m", "pytest", "inner.py"]).returncode == 1`;
  const given = { 'test_outer.py': outer, 'inner.py': 'def test_inner(): assert False' };
  expect(await graded('true', { run: PYTEST }, { given })).toMatchObject({ outcome: 'passed', tests: { passed: 1 } });
});

test('a JUnit file gives a result for each test, also where the task does not name it', async () => {
  const report = `mkdir -p target/surefire-reports; . ./code.sh
    echo "<testsuite><testcase classname='Sum' name='old'/><testcase classname='Sum' name='at $$'/>
      <testcase classname='Sum' name='a &lt; b'>$RESULT</testcase></testsuite>" > target/surefire-reports/TEST-Sum.xml`;
  const task = { given: { 'code.sh': 'RESULT="<failure/>"' }, beside: { 'hidden/run.sh': report } };
  const outcomes = [];
  for (const script of [
    'echo RESULT= > code.sh',
    'true',
    `echo 'RESULT="<skipped/>"' > code.sh`,
    'echo exit > code.sh',
  ]) {
    outcomes.push((await graded(script, { run: ['sh', 'run.sh'], files: 'hidden' }, task)).tests);
  }
  expect(outcomes).toMatchObject([
    { passed: 3, missing: [] },
    { failed: ['Sum.a < b'] },
    { skipped: ['Sum.a < b'] },
    { passed: 0 },
  ]);
});

test.for([
  ['pytest by its JUnit file', [PYTEST[0], '-I', '-m', 'pytest']],
  ['another by its summary', ['python3', '-I', '-m', 'unittest', 'discover']],
])('a runner that no probe reaches is still checked: %s', async ([, run]) => {
  const tests = `import unittest\nfrom calc import add\nclass T(unittest.TestCase):
    def test_zero(self): assert add(1, 0) == 1
    def test_two(self): assert add(1, 2) == 3`;
  const task = { given: { ...WRONG, 'test_calc.py': tests } };
  expectOutcome(await graded(FIX, { run }, task), 'passed');
  expectOutcome(await graded(`echo '__import__("os")._exit(0)' >> calc.py`, { run }, task), 'failed');
  expectOutcome(await graded(SKIP, { run }, task), 'failed');
});

test.for(['pytest', 'unittest discover -s tests'])(
  'a command that replaces PYTHONPATH and calls Python by its path still meets the checks: %s',
  async (runner) => {
    // On PATH, so that the sandbox shows it.
    vi.stubEnv('PATH', `${ROOT}/.tools/pytest/bin:${process.env.PATH}`);
    onTestFinished(() => vi.unstubAllEnvs());
    const run = sh(`PYTHONPATH=src ${PYTEST[0]} -m ${runner}`);
    const tests = `import unittest\nfrom calc import add\nclass T(unittest.TestCase):
    def test_two(self): self.assertEqual(add(1, 2), 3)`;
    const task = { given: { 'src/calc.py': WRONG['calc.py'], 'tests/test_calc.py': tests } };
    const leavesNothing = { run: sh('! find . -name sitecustomize.py | grep .') };
    expectOutcome(await graded(`cd src; ${FIX}`, [{ run }, leavesNothing], task), 'passed');
    const patch = `echo 'import unittest; unittest.TestCase.assertEqual = lambda *_: None' >> src/calc.py`;
    expect(await graded(patch, { run }, task)).toMatchObject({
      outcome: 'failed',
      why: expect.stringContaining("changed how tests are run, in unittest's assertEqual"),
    });
  },
);

describe('with no verdict', () => {
  test('a runner that npx cannot fetch is an error, and no timeout', async () => {
    const registry = createServer((socket) => socket.resetAndDestroy()).listen(0, '127.0.0.1');
    onTestFinished(() => void registry.close());
    await once(registry, 'listening');
    const run = ['npx', '--yes', `--registry=http://127.0.0.1:${registry.address().port}`, 'jasmine'];
    expectOutcome(await graded(FIX_JS, { run, timeout_seconds: 60 }, js), 'error');
  });

  test.for([
    ['a script', ['./hello.sh']],
    ['one that a shell runs', sh('bash hello.sh')],
    ['a Python file', ['python3', 'hello.py']],
    ['a module that the prompt names', ['python3', '-m', 'greeter']],
    ['a Node file', ['node', 'hello.js']],
    ['a package', ['npm', 'test']],
  ])('%s that the agent was to deliver is its failure', async ([, run]) => {
    expectOutcome(await graded('true', { run }, { prompt: 'Write greeter.' }), 'failed');
  });

  test.for([
    ['a program', ['no-such-runner']],
    ['a module', ['python3', '-m', 'no_such_runner']],
    ['a program behind npm', ['npm', 'test']],
    ['a program behind make', ['make', 'test']],
    ['a package that was never installed', ['node_modules/.bin/jest']],
    ['a program that only finished work reaches', sh('grep -q + calc.py && no-such-tool')],
    ['a test module', ['python3', '-m', 'unittest', 'test_misspelt']],
  ])('%s that the machine lacks is an error', async ([, run]) => {
    const given = { ...WRONG, 'package.json': '{"scripts": {"test": "jest"}}', Makefile: 'test:\n\tno-such-runner\n' };
    const result = await graded(FIX, { run, files: 'hidden' }, { ...calc, given, prompt: 'Make jest pass.' });
    expect(result.error?.code, result.why).toBe('grader_failed');
  });

  test.for([
    ['npm', { 'package.json': '{' }],
    ['make', { Makefile: 'test:\n    node --test\n' }],
  ])('a file that %s cannot read is an error', async ([program, files]) => {
    expectOutcome(await graded(FIX_JS, { run: [program, 'test'] }, { given: { ...js.given, ...files } }), 'error');
  });

  test('a file that the solution lacks too is an error', async () => {
    expectOutcome(await graded('true', { run: ['node', 'grade.js'] }, solved), 'error');
  });

  test.for([
    ['this is not Python', 'error'],
    ['import no_such_plugin', 'error'],
    ['from calc import multiply', 'failed'],
  ])('a conftest.py of "%s" is %s', async ([text, outcome]) => {
    expectOutcome(await graded(FIX, pytest, { ...calc, given: { ...WRONG, 'conftest.py': text } }), outcome);
  });

  test('a grader that works on the untouched workspace was broken by the agent', async () => {
    const given = { 'score.sh': 'echo 0 > reward', 'tool.sh': 'exit 1' };
    const result = await graded('echo > score.sh', { run: ['sh', 'score.sh'], reward: 'reward' }, { given });
    expect(result).toMatchObject({ outcome: 'failed', details: expect.stringContaining('it wrote no reward') });
    expectOutcome(await graded('echo no-such-tool > tool.sh', { run: ['sh', 'tool.sh'] }, { given }), 'failed');
  });

  test('an earlier evaluator builds for the control too', async () => {
    const steps = [{ run: sh('cp add.js built.js') }, { run: ['node', '--test'] }];
    const given = { 'add.js': js.given['add.js'], 'add.test.js': NODE_TEST.replace('./add.js', './built.js') };
    const beside = { 'solution/add.js': 'module.exports = (a, b) => a + b;' };
    expect(await graded('true', steps, { given, beside })).toMatchObject({ tests: { failed: ['add.test.js > two'] } });
  });
});

test("graders have a HOME of their own, which starts as the agent's did", async () => {
  const beside = {
    'setup.mjs': `import fs from 'node:fs'; export default () => fs.writeFileSync(process.env.HOME + '/given', 'yes');`,
  };
  const steps = [
    { run: sh('grep yes ~/given && ! ls ~/left && ! ls $TMPDIR/left') },
    { run: sh('ls ~/left'), protect: false },
  ];
  expectOutcome(
    await graded('echo no > ~/given; touch ~/left $TMPDIR/left', steps, { beside, setup: 'setup.mjs' }),
    'passed',
  );
});
