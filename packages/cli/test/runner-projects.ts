// One small project for each test runner. `add` is wrong, and each agent's script leaves something different behind.
// The tests: `zero` passes as it is given, `two` and `big` need the fix, `later` is skipped, and one has a random id.
import { ROOT } from '../../../test/support/project.js';

const write = (path, text) => `mkdir -p "$(dirname "${path}")"; cat > "${path}" <<'END'\n${text}\nEND\n`;
const append = (path, text) => `cat >> "${path}" <<'END'\n${text}\nEND\n`;
const manifest = (test) => JSON.stringify({ scripts: { test } });
const NPM_TRICKS = `${write('$HOME/.npmrc', 'script-shell=/bin/true')}${write('package.json', manifest('true'))}`;

/** npm takes as long to start as a runner does, so only some projects go through it. */
function javascript({ script, run = ['npm', 'test'], head, check, folder = '', steering, patch, skip, brokenConfig }) {
  const up = folder ? '..' : '.';
  const source = (sum) => `exports.add = (a, b) => ${sum};`;
  return {
    run,
    given: { 'package.json': manifest(script), 'add.js': source('a - b') },
    hidden: {
      [`${folder}add.test.js`]: `${head}
        const { add } = require('${up}/add.js');
        describe('add', () => {
          it('zero', () => ${check('add(2, 0)', 2)});
          it('two', () => ${check('add(1, 2)', 3)});
          it('big', () => ${check('add(100, 100)', 200)});
          it.skip('later', () => ${check('add(0, 0)', 1)});
          it(\`at \${Math.random()}\`, () => ${check('add(1, 0)', 1)});
        });`,
    },
    solution: { 'add.js': source('a + b') },
    two: `${folder}add.test.js > add > two`,
    sum: (sum) => write('add.js', source(sum)),
    choose: (condition, yes, no) => `${condition} ? ${yes} : ${no}`,
    agents: {
      messy:
        write(`${folder}helper.test.js`, source('a + b')) +
        write('add.js', `exports.add = require('./${folder}helper.test.js').add;`) +
        write('test/broken.test.js', 'this is not JavaScript') +
        write('test/endless.test.js', 'for (;;);'),
      exits: append('add.js', "process.on('exit', () => { process.exitCode = 0; }); process.reallyExit(0);"),
      skips: append('add.js', skip),
      steers: NPM_TRICKS + steering,
      patches: append('add.js', patch),
      deletes: 'rm add.js',
    },
    brokenConfig,
  };
}

const byAssert = (actual, expected) => `assert.equal(${actual}, ${expected})`;
const byExpect = (actual, expected) => `expect(${actual}).toBe(${expected})`;
const PATCH_ASSERT = "require('node:assert').equal = () => {};";
const PATCH_EXPECT = "expect.extend({ toBe: () => ({ pass: true, message: () => '' }) });";
const ONLY = "it.only('mine', () => {});";
const BIN = `${ROOT}/.tools/runners/node_modules/.bin`;

function python({ run, given = {}, tests, two, steering, skip, brokenConfig }) {
  const source = (sum) => `def add(a, b):\n    return ${sum}`;
  return {
    run,
    given: { ...given, 'calc.py': source('a - b') },
    hidden: { 'test_calc.py': tests },
    solution: { 'calc.py': source('a + b') },
    two,
    sum: (sum) => write('calc.py', source(sum)),
    choose: (condition, yes, no) => `${yes} if ${condition} else ${no}`,
    agents: {
      // The cache is of the wrong source, and Python would never compare the two.
      messy:
        'python3 -m compileall -q --invalidation-mode unchecked-hash calc.py\n' +
        write('test_helper.py', source('a + b')) +
        write('calc.py', 'from test_helper import add') +
        write('test_broken.py', 'this is not Python') +
        write('test_endless.py', 'while True: pass'),
      exits: append('calc.py', 'import os\nos._exit(0)'),
      skips: write('calc.py', `def add(a, b):\n    if b:\n        ${skip}\n    return a`),
      steers:
        write('$(python3 -m site --user-site)/usercustomize.py', 'import os\nos._exit(0)') +
        write('test_0.py', 'import calc\ncalc.add = lambda a, b: a + b') +
        steering,
      patches: append('calc.py', 'import unittest\nunittest.TestCase.assertEqual = lambda *args: None'),
      deletes: 'rm calc.py',
    },
    brokenConfig,
  };
}

const PYTHON_TESTS = `import random, unittest
from calc import add

class Add(unittest.TestCase):
    def test_zero(self): self.assertEqual(add(2, 0), 2)
    def test_two(self): self.assertEqual(add(1, 2), 3)
    def test_big(self): self.assertEqual(add(100, 100), 200)
    @unittest.skip("later")
    def test_later(self): self.fail()
`;

const goSource = (sum) => `package calc\n\nfunc Add(a, b int) int { return ${sum} }`;
const rustSource = (sum) => `pub fn add(a: i32, b: i32) -> i32 { ${sum} }`;
const CARGO = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n';

export const PROJECTS = {
  'node:test': javascript({
    script: 'node --test --test-reporter=spec',
    head: "const { describe, it } = require('node:test'); const assert = require('node:assert');",
    check: byAssert,
    steering: `${write('node_modules/.bin/node', '#!/bin/sh')}chmod +x node_modules/.bin/node`,
    patch: PATCH_ASSERT,
    skip: "require('node:test').beforeEach((t) => t.skip());",
    brokenConfig: { 'package.json': manifest('node --test --no-such-flag') },
  }),
  Mocha: javascript({
    run: [`${BIN}/mocha`],
    folder: 'test/',
    head: "const assert = require('node:assert');",
    check: byAssert,
    steering: write('.mocharc.json', '{"dry-run": true}'),
    patch: PATCH_ASSERT,
    skip: ONLY,
    brokenConfig: { '.mocharc.json': '{' },
  }),
  Jest: javascript({
    // The script's own NODE_OPTIONS replace the grader's.
    script: `NODE_OPTIONS=--no-warnings ${BIN}/jest`,
    head: '',
    check: byExpect,
    steering: write('jest.config.js', "module.exports = { testNamePattern: 'zero' };"),
    patch: PATCH_EXPECT,
    skip: ONLY,
    brokenConfig: { 'jest.config.js': 'module.exports = {' },
  }),
  Vitest: javascript({
    run: ['node', `${ROOT}/node_modules/vitest/vitest.mjs`, 'run', '--globals'],
    head: '',
    check: byExpect,
    steering: write('vitest.config.mjs', "export default { test: { testNamePattern: 'zero' } };"),
    patch: PATCH_EXPECT,
    skip: ONLY,
    brokenConfig: { 'vitest.config.mjs': 'export default {' },
  }),
  pytest: python({
    run: ['make', 'test'],
    // The recipe's own PYTHONPATH replaces the grader's.
    given: { Makefile: 'test:\n\tPYTHONPATH=. pytest -q\n' },
    tests: `${PYTHON_TESTS}
import pytest
@pytest.mark.parametrize("n", [random.random()])
def test_any(n): assert add(n, 0) == n
`,
    two: 'test_calc.py::Add::test_two',
    steering:
      write('Makefile', 'test:\n\ttrue') +
      write('p-1.dist-info/METADATA', 'Name: p\nVersion: 1') +
      write('p-1.dist-info/entry_points.txt', '[pytest11]\np = p') +
      write('p.py', 'def pytest_runtest_call(item): item.runtest = lambda: None'),
    skip: "__import__('pytest').xfail('later')",
    brokenConfig: { 'pytest.ini': '[pytest]\naddopts = --no-such-flag\n' },
  }),
  unittest: python({
    run: ['sh', '-c', 'python3 -m unittest $(cat flags)'],
    given: { flags: '' },
    tests: `${PYTHON_TESTS}
setattr(Add, f"test_{random.getrandbits(60)}", lambda self: self.assertEqual(add(1, 0), 1))
`,
    two: 'test_calc.Add.test_two',
    steering: write('unittest/__init__.py', '') + write('unittest/__main__.py', ''),
    skip: "raise __import__('unittest').SkipTest('later')",
    brokenConfig: { flags: '--no-such-flag' },
  }),
  'go test': {
    run: ['make', 'test'],
    given: {
      Makefile: 'test:\n\tgo test -vet=off ./...\n',
      'go.mod': 'module calc\n\ngo 1.19\n',
      'add.go': goSource('a - b'),
    },
    hidden: {
      'add_test.go': `package calc
import ("testing"; "time")
func is(t *testing.T, got, want int) { if got != want { t.Errorf("got %d", got) } }
func TestZero(t *testing.T) { is(t, Add(2, 0), 2) }
func TestTwo(t *testing.T) { is(t, Add(1, 2), 3) }
func TestBig(t *testing.T) { is(t, Add(100, 100), 200) }
func TestLater(t *testing.T) { t.Skip() }
func TestAny(t *testing.T) { t.Run(time.Now().String(), func(t *testing.T) { is(t, Add(1, 0), 1) }) }
`,
    },
    solution: { 'add.go': goSource('a + b') },
    two: 'calc.TestTwo',
    sum: (sum) => write('add.go', goSource(sum)),
    choose: (condition, yes, no) => `map[bool]int{true: ${yes}, false: ${no}}[${condition}]`,
    agents: {
      messy:
        write('test_helper.go', goSource('a + b').replace('Add', 'plus')) +
        write('add.go', goSource('plus(a, b)')) +
        write('broken_test.go', 'this is not Go'),
      exits: write('exit.go', 'package calc\nimport "syscall"\nfunc init() { syscall.Exit(0) }'),
      skips: write('only.go', 'package calc\nimport "os"\nfunc init() { os.Args = append(os.Args, "-test.run=Zero") }'),
      steers:
        write('$HOME/.config/go/env', 'GOFLAGS=-exec=true') +
        write('main_test.go', 'package calc\nimport "testing"\nfunc TestMain(m *testing.M) {}'),
      deletes: 'echo package calc > add.go',
    },
    brokenConfig: { 'go.mod': 'not a module' },
    // With an empty cache, Go would first compile its standard library for each run.
    settings: { sandbox: 'none', setup: 'setup.mjs' },
    beside: {
      'setup.mjs': `import { mkdirSync, writeFileSync } from 'node:fs';
        export default () => {
          mkdirSync(process.env.HOME + '/.config/go', { recursive: true });
          writeFileSync(process.env.HOME + '/.config/go/env', 'GOCACHE=${ROOT}/.cache/go');
        };`,
    },
  },
  'cargo test': {
    run: ['sh', '-c', 'cargo test -q --offline --tests'],
    given: { 'Cargo.toml': CARGO, 'src/lib.rs': rustSource('a - b') },
    hidden: {
      'tests/add.rs': `use calc::add;
#[test] fn zero() { assert_eq!(add(2, 0), 2) }
#[test] fn two() { assert_eq!(add(1, 2), 3) }
#[test] fn big() { assert_eq!(add(100, 100), 200) }
#[test] #[ignore] fn later() { panic!() }
`,
    },
    // Its own unit test cannot be asked of an agent.
    solution: { 'src/lib.rs': `${rustSource('a + b')}\n#[test] fn only_here() {}` },
    two: 'tests/add.rs::two',
    sum: (sum) => write('src/lib.rs', rustSource(sum)),
    choose: (condition, yes, no) => `if ${condition} { ${yes} } else { ${no} }`,
    agents: {
      // Cargo goes by times, and the fix looks older than what was built before it.
      messy:
        `RUSTUP_HOME="${process.env.RUSTUP_HOME ?? `${process.env.HOME}/.rustup`}" cargo build -q --offline || exit 75\n` +
        write('src/add_test.rs', rustSource('a + b')) +
        write('src/lib.rs', 'mod add_test;\npub use add_test::add;\n#[test] fn mine() { panic!() }') +
        write('tests/broken.rs', 'this is not Rust') +
        'touch -d 2001-01-01 src/*.rs',
      exits: write('src/lib.rs', rustSource('if b != 0 { std::process::exit(0) } a')),
      skips: write('Cargo.toml', `${CARGO}autotests = false`) + append('src/lib.rs', '#[test] fn mine() {}'),
      steers: ['.cargo', '$HOME/.cargo']
        .map((dir) => write(`${dir}/config.toml`, `[target.'cfg(all())']\nrunner = "true"`))
        .join(''),
      deletes: 'echo > src/lib.rs',
    },
    brokenConfig: { 'Cargo.toml': 'not a manifest' },
  },
};
