import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project, ROOT } from '../../../test/support/project.js';
import { IMPORTERS } from '../src/index.js';
import { benchJson } from './harbor-support.js';
import { history, jsonLines } from './swe-bench-support.js';

const WRONG = { 'calc.py': 'def add(a, b): return a - b\n' };
const fix = { 'calc.py': 'def add(a, b): return a + b\n' };

const withPytest = () =>
  history(
    'someone/calc',
    {
      base: { ...WRONG, 'old.py': '', 'tests/conftest.py': 'raise Exception\n', 'tests/test_old.py': '# Tests.\n' },
      tests: {
        'tests/conftest.py': null,
        'tests/data.bin': Buffer.from([0, 255]),
        'tests/test_{{port}}$x.py': `from calc import add
def test_sum(): assert add(1, 2) == 3 and open("tests/data.bin", "rb").read() == b"\\0\\xff"
def test_zero(): assert add(1, 0) == 1
def test_unlisted(): assert False
`,
      },
      fix: { ...fix, 'old.py': null },
    },
    {
      FAIL_TO_PASS: JSON.stringify(['tests/test_{{port}}$x.py::test_sum']),
      PASS_TO_PASS: ['tests/test_{{port}}$x.py::test_zero', '[100%]'],
    },
  );

const withDjango = () =>
  history(
    'django/django',
    {
      base: {
        ...WRONG,
        'tests/runtests.py': `import sys, unittest
sys.path.insert(0, ".")
unittest.main(None, argv=["runtests", *sys.argv[sys.argv.index("--parallel") + 2:]])
`,
      },
      tests: {
        'tests/sums/tests.py': `import unittest
from calc import add
class Sums(unittest.TestCase):
    def test_sum(self):
        """Two numbers are added.

        This line is not printed."""
        self.assertEqual(add(1, 2), 3)
    def test_zero(self): self.assertEqual(add(1, 0), 1)
`,
      },
      fix,
    },
    {
      FAIL_TO_PASS: ['Two numbers are added.'],
      PASS_TO_PASS: ['test_sum (sums.tests.Sums) ... test_zero (sums.tests.Sums)'],
    },
  );

/** The runner has the shape of SymPy's: it calls each function of a file itself, and tells a reporter. */
const withSympy = () =>
  history(
    'sympy/sympy',
    {
      base: {
        ...WRONG,
        'bin/test': `import sys
sys.path.insert(0, ".")
from sympy.testing.runtests import SymPyTests
SymPyTests().test_file(sys.argv[-1])
`,
        'sympy/testing/runtests.py': `class Reporter:
    def __getattr__(self, name): return print
class SymPyTests:
    _reporter = Reporter()
    def test_file(self, filename):
        names = {}
        exec(open(filename).read(), names)
        for test in [names[name] for name in names if name.startswith("test_")]:
            self._reporter.entering_test(test)
            try: test()
            except AssertionError as error: self._reporter.test_fail(error)
            else: self._reporter.test_pass()
`,
      },
      tests: {
        'sympy/test_sums.py':
          'from calc import add\ndef test_sum(): assert add(1, 2) == 3\ndef test_zero(): assert add(1, 0) == 1\n',
      },
      fix,
    },
    { FAIL_TO_PASS: ['test_sum'], PASS_TO_PASS: ['test_zero'] },
  );

const snapshotOf = (dir) =>
  readdirSync(dir, { recursive: true }).map((path) => [path, statSync(join(dir, path)).mtimeMs]);

test.each([
  ['pytest', withPytest],
  ["Django's runner", withDjango],
  ["SymPy's runner", withSympy],
])('a row for %s becomes a task on its clone that the fix passes, and the base commit fails', async (_name, make) => {
  const { repos, clone, row } = make();
  const before = snapshotOf(clone);
  const venv = `${ROOT}/.tools/pytest`;
  const cwd = project({ 'rows.jsonl': jsonLines(row), 'bench.yaml': { defaults: { sandbox: { readable: [venv] } } } });
  const flags = ['--out', 'tasks', '--repos', repos, '--prepare', `ln -s ${venv} .venv`];
  const imported = await benchJson(cwd, 'import', 'swe-bench', 'rows.jsonl', ...flags);
  expect(imported.exitCode, imported.said).toBe(0);
  expect(readFileSync(join(cwd, 'tasks', row.instance_id, 'prompt.md'), 'utf8')).toBe(row.problem_statement);

  const { json, said } = await benchJson(cwd, 'check', 'tasks');
  expect(json?.tasks, said).toMatchObject([
    {
      status: 'proven',
      solution: { evaluations: [{ tests: { passed: 2 } }] },
      untouched: { evaluations: [{ tests: { passed: 1, missing: [] } }] },
    },
  ]);
  expect(snapshotOf(clone)).toEqual(before);
});

test('each row that cannot be imported is skipped with the reason, and the others are not', async () => {
  const { repos, row } = withDjango();
  const faults = [
    [{ repo: 'someone/else' }, 'git clone https://github.com/someone/else'],
    [{ repo: '../django' }, 'repo: must be OWNER/NAME'],
    [{ base_commit: 'a'.repeat(40) }, 'lacks the commit'],
    [{ base_commit: undefined }, 'base_commit: is missing'],
    [{ image: 'a\nRUN true' }, 'image: must be the name of an image'],
    [{ FAIL_TO_PASS: 'test_sum' }, 'FAIL_TO_PASS: must be a list'],
    [{ FAIL_TO_PASS: '[]' }, 'doing nothing would pass'],
    [{ patch: row.patch.replace('a - b', 'a * b') }, 'its patch does not apply'],
    [{ test_patch: row.test_patch.replaceAll('tests/sums', '../sums') }, 'no file of the repository'],
  ];
  const rows = [...faults.map(([fields]) => ({ ...row, ...fields })), { ...row, patch: row.patch.trimEnd() }];
  const file = join(project({ 'rows.json': JSON.stringify(rows, null, 2) }), 'rows.json');
  const { converted, skipped } = await IMPORTERS['swe-bench'](file, { repos });
  expect(skipped.map(({ reason }) => reason)).toEqual(faults.map(([, words]) => expect.stringContaining(words)));
  expect(converted).toMatchObject([{ source: `${file}, row 10 (django__django-1)` }]);
});

test("without clones, a row gets SWE-bench's published image, and says where it grades differently", async () => {
  const { row } = withDjango();
  const patch = row.patch.replaceAll('calc.py', 'calc.pyx');
  const rows = jsonLines({ ...row, patch, eval_type: 'fail_only' }, { ...row, repo: 'redis/redis' });
  const { converted, skipped } = await IMPORTERS['swe-bench'](join(project({ rows }), 'rows'));
  const [{ files, notes }] = converted;
  expect(files['django__django-1/image/Dockerfile'].text).toMatch(
    /^FROM docker.io\/swebench\/sweb.eval.x86_64.django_1776_django-1:latest\n/,
  );
  expect(parse(files['django__django-1/task.yaml'].text).evaluation[0].params.protect).toEqual(['tests/sums/tests.py']);
  expect(notes.map(({ message, grading }) => grading && message).join()).toMatch(/fail_only.*calc.pyx/);
  expect(skipped).toMatchObject([{ reason: expect.stringContaining('give --run') }]);
});

test.each([
  [['swe-bench', 'broken'], 'broken:2 is not JSON'],
  [['swe-bench', 'table'], 'is in Parquet'],
  [['swe-bench', '.'], 'is a folder'],
  [['swe-bench', 'table', '--repos', 'absent'], 'absent is not a folder'],
  [['swe-bench', 'table', '--prepare', 'make'], '--prepare needs --repos'],
  [['harbor', '.', '--run', 'make'], '--run is only for swe-bench'],
])('import %j is refused', async (args, words) => {
  const cwd = project({ broken: '{}\n{"a"\n', table: 'PAR1' });
  expect(await benchJson(cwd, 'import', ...args, '--out', 'tasks')).toMatchObject({
    exitCode: 2,
    said: expect.stringContaining(words),
  });
});
