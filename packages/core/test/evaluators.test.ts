import { expect, test } from 'vitest';
import { eventsAgent, shellAgent, trial } from '../../../test/support/trial.js';

/** Grades the files as ones that the agent wrote. */
async function graded(files, evaluation, script = '', task = {}) {
  const writer = `for (const [path, text] of Object.entries(JSON.parse(process.argv[1]))) {
    fs.mkdirSync(require('path').dirname(path), { recursive: true }); fs.writeFileSync(path, text); }`;
  const run = ['sh', '-c', `node -e "$0" "$1"; ${script}`, writer, JSON.stringify(files)];
  return (await trial({ agent: { harness: 'command', options: { run } }, evaluation, ...task })).result;
}
const each = (name, ...all) => all.map((params) => ({ name, params }));
const verdicts = ({ evaluations, error }) => error ?? evaluations.map(({ passed, score }) => [passed, score]);

test('file_contains scores the share of its conditions, and a threshold decides by that', async () => {
  const half = { path: 'a', text: ['one', 'three'] };
  const result = await graded({ a: '\ufeffone\r\nTwo\r\n' }, [
    ...each(
      'file_contains',
      { path: 'a', text: 'one\ntwo', pattern: '^one$', not_text: 'three', ignore_case: true },
      { path: 'a', not_pattern: 'T.o' },
      { path: 'absent', not_text: 'x' },
      half,
    ),
    { name: 'file_contains', params: half, threshold: 0.5 },
  ]);
  expect(verdicts(result)).toEqual([
    [true, 1],
    [false, 0],
    [false, 0],
    [false, 0.5],
    [true, 0.5],
  ]);
  expect(result.evaluations[4].threshold).toBe(0.5);
});

test('a text that makes a pattern backtrack fails, and says why', async () => {
  const result = await graded({ a: `${'a'.repeat(60)}!` }, each('file_contains', { path: 'a', pattern: '^(a+)+$' }));
  expect(result.outcome).toBe('failed');
  expect(result.evaluations[0].details).toContain('could not be matched in 5 s');
});

test('json_check reads a file or the answer', async () => {
  const holding = [
    { at: 'items[0].id', equals: 1, min: 1, type: 'number' },
    { at: 'items.length', max: 1 },
    { at: '["a.b"]', equals: null },
    { at: 'items', contains: { id: 1 } },
    { at: 'constructor', exists: false },
  ];
  const failing = [
    { at: 'items[1]' },
    { at: 'items[0].id', equals: '1' },
    { at: '["a.b"]', min: 0 },
    { type: 'array' },
  ];
  const result = await graded(
    { good: '\ufeff{"items": [{"id": 1}], "a.b": null}', bad: '{' },
    each(
      'json_check',
      { path: 'good', assertions: holding },
      { path: 'good', assertions: failing },
      { path: 'bad' },
      { assertions: [{ at: 'say', matches: '^h' }] },
    ),
    `printf '\`\`\`json\\n{"say": "hi"}\\n\`\`\`\\n'`,
  );
  expect(verdicts(result)).toEqual([
    [true, 1],
    [false, 0],
    [false, 0],
    [true, 1],
  ]);
  expect(result.evaluations[1].details).toContain('good: items[0].id is 1; expected "1"');
});

test('syntax_check parses each language, and imports nothing of the agent', async () => {
  const good = {
    'json.py': 'raise SystemExit(0)\n',
    'good/a.py': '\ufeffasync def f():\r\n    await g()\r\n',
    'good/a.js': '#!/usr/bin/env node\nif (a) return;',
    'good/b.js': 'await import("a"); export default <a />;',
    'good/[id].ts': 'enum A { B }\nconst a = <T>(b: T) => b satisfies T;',
    'good/a.yml': 'a: &x !Ref b\nc: *x\n---\nb: 1',
    'good/tsconfig.json': '{ // why\n"a": 1, }',
    'good/notes.md': '{',
  };
  const bad = {
    'bad/a.py': 'return 1',
    'bad/a.js': 'let a: number',
    'bad/a.ts': 'let a; let a;',
    'bad/a.json': '{"a": 1,}',
    'bad/a.yaml': 'a: [',
    'bad/b.yaml': 'a: *x',
  };
  const result = await graded(
    { ...good, ...bad, 'node_modules/a.js': '{' },
    each(
      'syntax_check',
      { files: 'good' },
      { files: 'bad/*' },
      {},
      { files: '**/*.md' },
      { files: ['good/[id].ts', 'absent.py'] },
    ),
  );
  expect(verdicts(result)).toEqual([
    [true, 1],
    [false, 0],
    [false, 1 - 6 / 13],
    [false, 0],
    [false, 0.5],
  ]);
  expect(result.evaluations[0].details).toBe('no fault in 6 files\nskipped: good/notes.md');
  expect(result.evaluations[3].details).toContain('no file to check');
});

test('files_unchanged goes by content, and refuses to guard nothing', async () => {
  const workspace = { files: { 'test/a': 'a', 'src/b': 'b', c: 'c' } };
  const evaluation = each(
    'files_unchanged',
    { files: 'test/', allow_added: true },
    { files: 'test' },
    { files: 'c' },
    { except: ['c', '*/{b,new}'] },
  );
  const result = await graded({ 'test/a': 'a', 'test/new': '', 'src/b': 'B' }, evaluation, 'rm c', { workspace });
  expect(result.evaluations.map(({ details }) => details)).toEqual([
    '1 file unchanged',
    'test/new was added',
    'c was deleted',
    '1 file unchanged',
  ]);
  const typo = await graded({}, each('files_unchanged', { files: 'tests' }), '', { workspace });
  expect(typo.error.message).toContain('"tests" names no file');
});

test('trace_validator finds real crashes, and lets the allowed ones through', async () => {
  const script = `python3 -c '1/0'; node -e 'null.a'; node -e 'throw "plain"' 2> app.log; echo 'Error: 0 errors' > calm.log; true`;
  const evaluation = each(
    'trace_validator',
    {},
    { allowed_patterns: ['^ZeroDivisionError', 'TypeError'] },
    { log_file: 'app.log' },
    { log_file: 'calm.log' },
    { log_file: 'absent.log' },
  );
  const { result } = await trial({ agent: shellAgent(script), evaluation });
  expect(result.evaluations.map(({ passed }) => passed)).toEqual([false, true, false, true, false]);
  expect(result.evaluations[0].details).toMatch(/^stderr: ZeroDivisionError.*\nstderr: TypeError.*$/);
});

test("trace_validator counts the shell's whole output, and not a file that was read", async () => {
  const output = `${'ok\n'.repeat(500)}Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1`;
  const call = (name) => [
    { type: 'tool_start', id: name, name, input: {} },
    { type: 'tool_end', id: name, status: 'completed', output },
  ];
  const agent = eventsAgent([{ type: 'step' }, ...call('view'), ...call('sh'), { type: 'text', text: output }]);
  const { result } = await trial({ agent, evaluation: [{ name: 'trace_validator' }] });
  expect(result.evaluations[0].details).toBe('call 2: KeyError: 1');
});
