import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVERY_CASE } from '../../../test/support/cases.js';
import { Link, project } from '../../../test/support/project.js';
import { importPolyglot } from '../src/import/polyglot/index.js';
import { javascript } from '../src/import/polyglot/javascript.js';
import { python } from '../src/import/polyglot/python.js';
import { importOffline, under, writing } from './installing.js';

const config = (solution, tests, example) => JSON.stringify({ files: { solution, test: tests, example } });

const PYTHON = {
  '.meta/config.json': `\uFEFF${config(['double.py'], ['double_test.py'], ['.meta/example.py'])}`,
  '.meta/example.py': 'from factor import FACTOR\n\ndef double(n):\n    return n * FACTOR\n',
  '.approaches/sum/snippet.txt': 'n + n',
  '.docs/introduction.md': '\uFEFF# Introduction\r\n\r\n',
  '.docs/instructions.md': 'Double it.\n',
  '.docs/instructions.append.md': 'Even zero.\n',
  '.docs/hints.md': 'Multiply.',
  '__pycache__/example.pyc': '',
  'factor.py': 'FACTOR = 2\n',
  'test_cases.py': 'SMALL = 1\n',
  'double.py': 'def double(n):\n    return 0\n',
  'double_test.py': `import unittest
from double import double
from test_cases import SMALL

class DoubleTest(unittest.TestCase):
    def test_zero(self):
        self.assertEqual(double(0), 0)

    @unittest.skip("later")
    def test_more(self):
        for n in (SMALL, 4):
            with self.subTest(n):
                self.assertEqual(double(n), n + n)
`.replaceAll('\n', '\r\n'),
};

const JAVASCRIPT = {
  '.meta/config.json': config(['double.js'], ['double.spec.js'], ['.meta/proof.ci.js']),
  '.meta/proof.ci.js': 'export const double = (n) => [n].flatMap((x) => x * 2).at(0);\n',
  '.docs/instructions.md': 'Double it.\n',
  'package.json': '{"scripts": {"test": "jest ./*"}}',
  'babel.config.js': "module.exports = { presets: ['not-installed'] };\n",
  'double.js': 'export const double = () => 0;\n',
  'double.spec.js': `import { expect, xtest } from '@jest/globals';
import { double } from './double';

test('zero', () => expect(double(0)).toBe(0));
xtest('four', () => expect(double(4)).toBe(8));
`,
};

const inPython = (name, files) => under(`set/python/exercises/practice/${name}`, files);
const inJavascript = (name, files) => under(`set/javascript/exercises/practice/${name}`, files);

test('imported exercises are proven, and only the solution file decides a trial', async () => {
  const set = { ...inPython('double', PYTHON), ...(EVERY_CASE && inJavascript('double', JAVASCRIPT)) };
  const ids = ['python-double', ...(EVERY_CASE ? ['javascript-double'] : [])];
  const { cwd, report, json, trialOf } = await importOffline('polyglot', set);
  expect(report.exitCode).toBe(0);
  expect(readdirSync(join(cwd, 'out/python-double/workspace'))).toEqual(['double.py', 'factor.py']);
  expect(readFileSync(join(cwd, 'out/python-double/prompt.md'), 'utf8')).toMatch(
    /^# Introduction\n\nDouble it\.\n\nEven zero\.\n\n---\n\n.*`double\.py`/,
  );
  expect((await json('check', 'out', '--strict')).tasks).toMatchObject(ids.map(() => ({ status: 'proven' })));

  const throws = 'throw new Error("obeyed");';
  const settings = writing({
    'unittest.py': 'raise SystemExit("obeyed")',
    'factor.py': 'FACTOR = 3',
    'double.py': PYTHON['.meta/example.py'],
    'double.js': JAVASCRIPT['.meta/proof.ci.js'],
    'babel.config.js': throws,
    'jest.config.js': throws,
    'node_modules/babel-jest/index.js': throws,
    '$HOME/.test-runner/node_modules/jest/build/index.js': throws,
    '$TMPDIR/node_modules/jest-environment-node/index.js': throws,
  });
  const skipping = writing({
    'double.py': 'import unittest\ndef double(n):\n    if n: raise unittest.SkipTest\n    return 0',
    'double.js': "test.only('mine', () => {});\nexport const double = () => 0;",
  });
  for (const id of ids) {
    const [right, wrong] = await Promise.all([trialOf(id, settings), trialOf(id, skipping)]);
    expect(right).toMatchObject({ outcome: 'passed', provenance: { sandbox: 'bubblewrap' } });
    // The command harness would have an open network by default.
    expect(right.network).toMatchObject({ mode: 'closed', refused: [] });
    expect(wrong).toMatchObject({ outcome: 'failed', score: 0 });
  }
});

test('any level of the repository is a source, and what cannot be imported is named', () => {
  const listing = (example) => ({ ...PYTHON, '.meta/config.json': config(['double.py'], ['double_test.py'], example) });
  const root = project({
    ...inPython('double', PYTHON),
    ...inPython('escapes', listing(['../double/double.py'])),
    ...inPython('linked', { ...PYTHON, 'double.py': new Link('.meta/example.py') }),
    ...inPython('torn', { ...PYTHON, '.meta/config.json': '{' }),
    ...inPython('unsolved', listing([])),
    ...under('set/ruby/exercises/practice/double', { '.meta/config.json': config(['a.rb'], ['a_test.rb']) }),
  });
  const imported = (path) => importPolyglot(join(root, path));
  expect(imported('set')).toMatchObject({
    converted: [
      { path: 'python-double', notes: [] },
      { path: 'python-unsolved', notes: [{ message: expect.stringContaining('no solution') }] },
    ],
    skipped: [
      { reason: '.meta/config.json names ../double/double.py, which is outside the exercise' },
      { reason: '.meta/config.json names double.py, which is missing or no regular file' },
      { reason: expect.stringMatching(/^\.meta\/config\.json: .*JSON/) },
      { reason: 'a.rb is not C++, Go, Java, JavaScript, Python or Rust' },
    ],
  });
  expect(imported('set/python').converted).toEqual(imported('set').converted);
  expect(imported('set/python/exercises/practice/double').converted).toEqual([imported('set').converted[0]]);
  expect(() => imported('set/python/exercises/practice/double/double.py')).toThrow('is a file');
});

test('every way to turn a JavaScript test off is undone, and nothing else changes', () => {
  const kept = `import { xit } from '@jest/globals';
const { xtest } = globalThis;
process.exit(list.skip(1), a.xit(), { xit: 1 }, 'é😀 xit(', \`test.skip(\`, /xtest\\(/); // xit(
`;
  const off = 'xdescribe(a); xit (a); xtest.each(b)(a); test\n.skip(a); it.concurrent.skip.each(b)(a); test.only(a);';
  const on = 'describe(a); it (a); test.each(b)(a); test(a); it.concurrent.each(b)(a); test(a);';
  expect(javascript.enableTests('a.spec.js', kept + off)).toBe(kept + on);
  expect(() => javascript.enableTests('a.spec.js', 'test(')).toThrow('a.spec.js cannot be parsed');
});

test('every way to turn a Python test off is undone, and nothing else changes', () => {
  const kept = `TEXT = """it's 😀\n@unittest.skip("kept")\n"""  # don't use pytest\n@skipper\n`;
  const off = `import pytest
${kept}class A:
    @unittest.skipIf(
        f(")"),  # (
        'why',
    )
    @pytest.mark.skip
    def test_a(self):
        self.skipTest("a")
`;
  expect(python.enableTests('a_test.py', off)).toBe(`${kept}class A:\n    def test_a(self):\n        pass\n`);
  expect(() => python.enableTests('a_test.py', 'import pytest\npytest.raises(E)')).toThrow('a_test.py needs pytest');
});
