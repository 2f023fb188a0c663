import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { laterCopyIn } from '../src/mine/later-copy.js';
import { flagsOf } from '../src/mine/prompt/flags.js';
import { cleanMessage } from '../src/mine/prompt/message.js';
import { newNames } from '../src/mine/prompt/names.js';
import { propose } from '../src/mine/proposal/index.js';
import { dropFlakyTests } from '../src/mine/task-file.js';

test.each([
  ['Fix it (#12)', 'Fix it'],
  ['Fix it #12', 'Fix it'],
  ['Fix it, closes #12 and #13', 'Fix it'],
  ['Fix it\n\nFixes https://example.com/a/b/issues/3.\nCo-authored-by: Other Person <o@example.com>', 'Fix it'],
  ['Fix it\n\nIt was missed in #4', 'Fix it\n\nIt was missed in an issue'],
  ['Fix it\n\nNote: keeps the order.\nChange-Id: I0123', 'Fix it\n\nNote: keeps the order.'],
  ['Fix it. Thanks to Some Body for the report!', 'Fix it.'],
  ['Fix it (thanks @somebody)', 'Fix it'],
  ['Fix it, as @somebody and Author Name ask', 'Fix it, as someone and someone ask'],
  ['Undo it\n\nThis reverts commit 0123abc4567.\n(cherry picked from commit 0123abc)', 'Undo it'],
  ['Broken by 12ab34c and commit 1234567', 'Broken by an earlier commit and an earlier commit'],
  ['Support @cached, @types/node and the sum 5d41402a', 'Support @cached, @types/node and the sum 5d41402a'],
  ['Mark 1000000 as a test, like Mark said', 'Mark 1000000 as a test, like someone said'],
  ['Merge pull request #9 from fork/branch\r\n\r\nCall parse() once', 'Call parse() once'],
])('the message %j becomes %j', (message, cleaned) => {
  expect(cleanMessage(message, ['Author Name', 'Mark', 'test'], '@cached "5d41402a"')).toBe(cleaned);
});

function edit(role, path, before, added) {
  return {
    role,
    path,
    status: before ? 'modified' : 'added',
    before,
    after: `${before}\n${added}`,
    added: added.split('\n'),
  };
}

test.each([
  [
    'a.py',
    [
      'def old(value):\n    result = 1',
      'LIMIT = 3\ndef clamp(value, *, strict=False):\n    result = _inner(frozenset())\ndef _inner(): pass',
    ],
    'result = clamp(old(1), strict=True) # _inner\nassert frozenset(LIMIT), "_inner"',
    ['clamp(value, *, strict=False)', 'LIMIT'],
  ],
  [
    'a.ts',
    [
      'export class Url {',
      '  toJson(): string {\n    const parts = [];\n  }\n}\ninterface Options {\n  sorted?: boolean;\n}',
    ],
    'const parts = new Url({ sorted: true }).toJson();',
    ['toJson', 'sorted'],
  ],
  [
    'a.go',
    [
      'type Set struct {',
      '\tHandling Mode\n}\nconst (\n\tRefuse Mode = iota\n\tPassOn\n)\nfunc (s *Set) CopyTo(t *Set) {\n\terr := x()',
    ],
    'err := s.CopyTo(t)\ns.Handling = PassOn\nuse(Refuse)',
    ['CopyTo(t *Set)', 'Handling', 'Refuse', 'PassOn'],
  ],
  [
    'a.rs',
    ['enum Kind {', '    Empty,\n}\npub fn is_blank(\n    text: &str, // any\n) -> bool {'],
    'assert!(is_blank(Kind::Empty));',
    ['is_blank(text: &str)', 'Empty'],
  ],
])('the new names of %s are those that its tests use', (path, [before, added], used, names) => {
  const edits = [edit('source', path, before, added), edit('test', `tests/${path}`, '', used)];
  expect(newNames(edits).map(({ name, parameters = '' }) => name + parameters)).toEqual(names);
});

test('a prompt that quotes the fix, a text that only the fix has and a short prompt are flagged', async () => {
  const edits = [
    edit(
      'source',
      'a.py',
      'x',
      'def check(size):\n    # sizes are never below zero\n    raise ValueError(f"negative size: {size}")',
    ),
    edit('test', 'test_a.py', '', 'with raises(ValueError, match="negative size: -1"): check(-1)'),
  ];
  const tags = async (request, isInParent = false) =>
    (await flagsOf({ request, prompt: request }, edits, async () => isInParent)).map(({ tag }) => tag);
  expect(await tags('def check(size): sizes are never below zero')).toEqual(['exact-text']);
  expect(await tags('Refuse sizes below zero', true)).toEqual([]);
  expect(await tags('Refuse them, and say "negative size"')).toEqual([]);
  expect(await tags('Just  raise ValueError(f"negative size: {size}")')).toEqual(['quotes-fix']);
  expect(await tags('fix(check): sizes', true)).toEqual(['short-prompt']);
});

test('a message that the fix only extends is an exact text too', async () => {
  const before = 'fail(f"too many arguments, got {count}")';
  const edits = [
    edit('source', 'a.py', before, 'fail(f"too many arguments, got {count}: {extra}")'),
    edit('test', 'test_a.py', '', 'assert error == "too many arguments, got 2: b"'),
  ];
  const request = 'List the extra arguments in the error';
  expect(await flagsOf({ request, prompt: request }, edits, async (text) => before.includes(text))).toEqual([
    { tag: 'exact-text', reason: expect.stringContaining('got 2: b') },
  ]);
});

test("another package's file is no later copy for having the name and the one new line", () => {
  const [lint, own] = ['#![allow(clippy::too_many_lines)]', 'pub fn first_function() {}\npub fn second_function() {}'];
  const edits = [edit('source', 'src/lib.rs', own, lint)];
  expect(laterCopyIn(project({ 'other/lib.rs': lint }), edits, '')).toBeUndefined();
  expect(laterCopyIn(project({ 'own/lib.rs': `${lint}\n${own}` }), edits, '')).toBe('own/lib.rs');
});

test('an installed npm package is a later copy only when its version is', () => {
  const manifest = (version) => JSON.stringify({ name: '@own/calc', version });
  const dir = project({ 'workspace/node_modules/@own/calc/package.json': manifest('1.10.0') });
  expect(laterCopyIn(dir, [], manifest('1.9.0'))).toBe('workspace/node_modules/@own/calc/package.json');
  expect(laterCopyIn(dir, [], manifest('1.10.0'))).toBeUndefined();
});

test('a test that proves flaky later leaves the lists of a task, and the rest of its file stays', () => {
  const task = (lists) => `# A comment.\nevaluation:\n  - params:\n      ${lists}\n`;
  const dir = project({ 'task.yaml': task('fail_to_pass: [a]\n      pass_to_pass: [b, c]') });
  dropFlakyTests(dir, new Set(['a', 'b']));
  expect(readFileSync(`${dir}/task.yaml`, 'utf8')).toBe(task('fail_to_pass: [a]\n      pass_to_pass: [c]'));
});

const json = JSON.stringify;
const PYTEST = '.venv/bin/python -m pytest --continue-on-collection-errors';
const VENV = 'python3 -m venv .venv && .venv/bin/pip install';

test.each([
  [
    { 'package.json': json({ scripts: { test: 'jest' }, devDependencies: { jest: '1' } }), 'package-lock.json': '' },
    'npm ci',
    'npm test',
  ],
  [{ 'package.json': json({ devDependencies: { mocha: '1' } }) }, 'npm install --no-package-lock', 'npx mocha'],
  [
    {
      'package.json': json({
        scripts: { lint: 'eslint . && tsc --noEmit', pretest: 'tsc', test: 'pnpm lint && vitest run' },
        dependencies: { a: '1' },
      }),
      'pnpm-lock.yaml': '',
    },
    'pnpm install --frozen-lockfile',
    "pnpm exec sh -c 'tsc && vitest run'",
  ],
  [
    { 'pyproject.toml': '[project.optional-dependencies]\ntests = []\n[dependency-groups]\ndev = []', 'uv.lock': '' },
    'uv sync --frozen --extra tests --group dev && uv pip install pytest',
    PYTEST,
  ],
  [
    {
      'pyproject.toml':
        '[project]\n[dependency-groups]\nbase = ["a>=1; x"]\ntest = [{include-group = "base"}]\ndev = ["b"]',
    },
    `${VENV} -e . 'a>=1; x' pytest`,
    PYTEST,
  ],
  [
    { 'setup.py': 'setup(extras_require={"testing": []})', 'requirements-dev.txt': '' },
    `${VENV} -e '.[testing]' pytest`,
    PYTEST,
  ],
  [
    { 'requirements.txt': '', 'requirements/test.txt': '', 'package.json': '{}', 'test_a.py': '' },
    `${VENV} -r requirements.txt -r requirements/test.txt pytest`,
    PYTEST,
  ],
  [
    { 'package.json': json({ scripts: { test: 'jest' }, packageManager: 'pnpm@9.1.0+sha1.00' }) },
    'npx --yes pnpm@9.1.0 install',
    'npx --offline pnpm@9.1.0 test',
  ],
  [{ 'go.mod': '', 'setup.py': '', 'a_test.go': '' }, expect.stringMatching(/^go mod download/), 'go test ./...'],
  [{ 'Cargo.toml': '' }, expect.stringMatching(/^cargo fetch/), expect.stringMatching(/^cargo test/)],
])('the commands proposed for %j', async (files, prepare, run) => {
  const paths = Object.keys(files);
  const proposal = await propose(
    { paths: new Set(paths), read: async (path) => files[path] ?? '' },
    paths.filter((path) => /test.*\.(py|go)/.test(path)),
  );
  expect(proposal).toMatchObject({ prepare, run });
});
