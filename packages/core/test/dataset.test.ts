import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { Filler } from '../src/plan/dataset/filler.js';
import { fingerprintOf } from '../src/plan/fingerprint.js';
import { loadProject } from '../src/plan/load/project.js';
import { resolvePlan } from '../src/plan/plan.js';
import { createRegistry } from '../src/plan/registry/registry.js';
import { listTasks } from '../src/plan/selection.js';
import { resolveTask } from '../src/plan/task.js';
import { substitute } from '../src/spec/schema/placeholders.js';
import { fakes } from './fake-harnesses.js';

const registry = createRegistry([fakes]);
const graded = (name, params) => ({ evaluation: [{ name, params }] });
const task = (rest = {}) => ({
  id: 'a',
  dataset: 'rows.jsonl',
  prompt: '{{row.q}}',
  agent: { harness: 'full' },
  ...graded('answer_contains', { text: 'x' }),
  ...rest,
});
const jsonl = (...rows) => ({ 'rows.jsonl': rows.map((row) => JSON.stringify({ q: 'Go.', ...row })).join('\n') });
const csv = (text, rest = {}) => ({ 'task.yaml': task({ dataset: 'rows.csv', ...rest }), 'rows.csv': text });
const one = (rest, row = {}) => ({ 'task.yaml': task(rest), ...jsonl(row) });

function query(files, rest = {}) {
  const cwd = project(files);
  return { project: loadProject({ cwd, env: {} }), registry, cwd, paths: [], ...rest };
}
const plan = (files, rest) => resolvePlan({ ...query(files, rest), flags: {}, defines: [], mock: false }).tasks;
const ids = (files, rest) => plan(files, rest).map(({ id }) => id);

describe('reading', () => {
  test.each(
    Object.entries({
      plain: 'id,q\nx,"a, b\n""c"""\ny,é\n',
      'a BOM and CRLF': '\uFEFFid,q\r\nx,"a, b\r\n""c"""\r\ny,é\r\n',
      semicolons: 'id;q\nx;"a, b\n""c"""\ny;é',
      tabs: 'id\tq\nx\t"a, b\n""c"""\ny\té',
      'a named delimiter': 'sep=|\nid|q\nx|"a, b\n""c"""\ny|é',
      'empty rows and columns': '\n,,\nID,q,\nx,"a, b\n""c""",\n,,\ny,é,\n\n\n',
      'spaces after commas': 'id, q\nx, "a, b\n""c"""\ny, é\n',
    }),
  )('CSV: %s', (_, text) => {
    expect(plan(csv(text))).toMatchObject([
      { id: 'a-x', prompt: 'a, b\n"c"' },
      { id: 'a-y', prompt: 'é' },
    ]);
  });

  test("a cell's own indentation is kept", () => {
    expect(plan(csv('id,q\nx,  pass'))[0].prompt).toBe('  pass');
  });

  test.each([
    [csv('id,q\nx,"1\n2"\n\ny,a,b'), /rows.csv:5: has text in column 3/],
    [csv('Cases,\nid,q\nx,a'), /rows.csv:2: has text in column 2, which has no name in the header on line 1/],
    [csv('id,q\nx'), /rows.csv:2: q: is missing/],
    [csv('q,q\n1,2'), /rows.csv:1: q: names two columns/],
    [csv('id,q\nx,a\ny,"b\nz,c\n'), /rows.csv:3: opens a quote/],
    [csv('id,q\n'), /rows.csv: has no rows/],
    [csv(Buffer.from('q\n\xe9', 'latin1')), /is not UTF-8/],
    [csv(`q\n${'a\n'.repeat(10_001)}`), /limit of 10000 rows/],
    [csv('id,q\nA b,"1\n2"\na-b,2'), /rows.csv:4: id: gives the id "a-a-b", as line 2 does/],
    [csv('id,q\n,1'), /rows.csv:2: id: must name the row/],
    [csv('name,q\nx,1', { dataset: { file: 'rows.csv', id_field: 'nme' } }), /did you mean "name"/],
    [csv('id,q\nx,'), /prompt: is blank.*a-x \(rows.csv:2\)/s],
    [{ ...one(), 'rows.jsonl': '{"q":"a"}\n\n{"q":' }, /rows.jsonl:3: is not valid JSON/],
    [{ ...one(), 'rows.jsonl': '[{"q":"a"}]' }, /rows.jsonl:1: is not a JSON object/],
    [
      { ...one(), ...jsonl({}, { q: undefined }) },
      /prompt: the row has no field "q".*affects: a-2 \(rows.jsonl:2\)\n/s,
    ],
    [one({ prompt: '{{row.constructor}}' }), /no field "constructor"/],
    [one({}, { q: null }), /"q" is null/],
    [one({}, { q: 2 ** 60 }), /too large to read exactly/],
    [one(graded('answer_contains', { text: '{{row.a}}' }), { a: '' }), /empty \(filled from row.a\).*rows.jsonl:1/s],
    [one({ agent: { harness: 'full', model: '{{row.q}}' } }), /agent.model: takes no/],
    [one({ dataset: '../rows.jsonl' }), /leaves the task's folder/],
    [{ ...one({ dataset: 'rows.xlsx' }), 'rows.xlsx': 'PK' }, /not a kind of dataset/],
    [{ ...one({ dataset: 'w/r.csv', workspace: { template: 'w' } }), 'w/r.csv': 'q\n1' }, /hand the agent the answers/],
    [{ ...one(), 'b.task.yaml': task({ id: 'a-1', dataset: undefined }) }, /rows.jsonl:1: id: "a-1" is a duplicate/],
  ])('refusal %#', (files, message) => {
    expect(() => plan(files)).toThrow(message);
  });

  test('a mistake that all rows share is one problem', () => {
    const files = { ...one({ prompt: '{{row.Q}}' }), ...jsonl({}, {}, {}, {}, {}) };
    expect(() => plan(files)).toThrow(/^[^\n]*no field "Q".*and 2 more.*did you mean "q"/s);
  });
});

describe('ids', () => {
  test('are valid and distinct for any name, and do not depend on the order', () => {
    const rows = ['HumanEval/0', 7, '../x', '日本', '中国', '+', 'z'.repeat(300), 'z'.repeat(301)].map((id) => ({
      id,
    }));
    const made = ids({ ...one(), ...jsonl(...rows) });
    expect(made.slice(0, 2)).toEqual(['a-humaneval-0', 'a-7']);
    for (const id of made) expect(id).toMatch(/^[a-z][a-z0-9_-]{0,199}$/);
    expect(ids({ ...one(), ...jsonl(...rows.toReversed()) })).toEqual(made.toReversed());
  });

  test('select a row, a whole dataset or a suite', () => {
    const files = {
      'task.yaml': task({ suite: '{{row.id}}', description: 'On {{row.id}}' }),
      'b.task.yaml': task({ id: 'b', dataset: 'lost.csv' }),
      ...jsonl({ id: 'x' }, { id: 'y' }),
    };
    expect(ids(files, { taskIds: ['a'] })).toEqual(['a-x', 'a-y']);
    expect(ids(files, { taskIds: ['a-y'] })).toEqual(['a-y']);
    expect(listTasks(query(files, { suites: ['x'] }))).toMatchObject([{ id: 'a-x', description: 'On x' }]);
    expect(() => ids(files, { taskIds: ['b-1'] })).toThrow(/^[^\n]*"lost.csv" does not exist/);
  });

  test('a task that is resolved alone names its row', () => {
    const cwd = project({ ...one(), ...jsonl({ id: 'X' }, { id: 'Y' }) });
    const alone = (row) => resolveTask('task.yaml', { registry, cwd, mock: false, row });
    expect(alone('Y')).toMatchObject({ id: 'a-y', row: { task: 'a', file: join(cwd, 'rows.jsonl'), line: 2 } });
    expect(alone('a-x').id).toBe('a-x');
    expect(() => alone()).toThrow('has 2 rows, and a trial runs one');
    expect(() => alone('z')).toThrow('has no row "z"');
  });

  test("a row's fingerprint changes with that row alone", async () => {
    const of = (...rows) => Promise.all(plan({ ...one(), ...jsonl(...rows) }).map((made) => fingerprintOf({}, made)));
    const [x, y] = await of({ id: 'x' }, { id: 'y' });
    const [, sameX, otherY] = await of({ id: 'w' }, { id: 'x' }, { id: 'y', q: 'Stop.' });
    expect(sameX).toEqual(x);
    expect(otherY.prompt).not.toBe(y.prompt);
  });
});

describe('filling', () => {
  const paramsOf = (files) => plan(files)[0].evaluation[0].params;

  test('reaches a prompt file, files and input, and is not repeated on its own text', () => {
    const written = {
      prompt: undefined,
      prompt_file: 'p.md',
      input: { all: '{{row.o}}', deep: '{{row.o.n}}' },
      workspace: { files: { '{{row.name}}.txt': '{{v}} {{row.q}}' } },
    };
    const [made] = plan({
      ...one(written, { q: '$& {{row.name}} {{v}}', name: 'n', o: { n: [1] }, 'two words': 2 }),
      'p.md': '{{ row.q }} {{row.two words}} {{row.o}}',
      'bench.yaml': { variables: { v: 'V' } },
    });
    expect(made.prompt).toBe('$& {{row.name}} {{v}} 2 {"n":[1]}');
    expect(made.input).toEqual({ all: { n: [1] }, deep: [1] });
    expect(made.workspace.files).toEqual({ 'n.txt': 'V $& {{row.name}} {{v}}' });
  });

  test('a task with no dataset keeps such text', () => {
    expect(plan(one({ dataset: undefined }))[0].prompt).toBe('{{row.q}}');
  });

  test('a field that stands alone takes the type that its param needs', () => {
    expect(paramsOf(one(graded('answer_contains', { text: '{{row.a}}' }), { a: 4 })).text).toBe('4');
    const listed = graded('file_exists', { expected_files: '{{row.a}}' });
    expect(paramsOf(one(listed, { a: ['x', 'y'] })).expected_files).toEqual(['x', 'y']);
    expect(
      paramsOf(csv('q,n\nx,3', graded('command', { run: ['x'], timeout_seconds: '{{row.n}}' }))).timeout_seconds,
    ).toBe(3);
    const cased = graded('answer_contains', { text: '{{row.q}}', ignore_case: '{{row.i}}' });
    expect(paramsOf(csv('q,i\n007,TRUE', cased))).toEqual({ text: '007', ignore_case: true });
  });

  test('a field is literal inside a pattern, and is the pattern when alone', () => {
    const patterns = graded('file_contains', { path: 'f', pattern: ['^{{row.a}}$', '{{row.a}}'] });
    expect(paramsOf(one(patterns, { a: '1.5+' })).pattern).toEqual(['^1\\.5\\+$', '1.5+']);
  });

  test("no text of a row makes a trial's placeholder", () => {
    const text = fc.string({ unit: fc.constantFrom('{', '{{', '}}', 'port', 'open_braces', '{{port}}', '$&') });
    const values = new Map([
      ['port', '80'],
      ['open_braces', '{{'],
    ]);
    fc.assert(
      fc.property(text, text, (a, b) => {
        const filled = new Filler(undefined, { a, b }).template('{{row.a}}{{row.b}}{{port}}{{row.a}}', []);
        expect(substitute(filled, values)).toBe(`${a}${b}80${a}`);
      }),
      { numRuns: 500 },
    );
  });
});

describe('commands and paths', () => {
  const R = '{{row.a}}';
  const running = (run, a = 'text') => one(graded('command', { run }), { a });

  test.each([
    [['sh', '-c', `echo ${R}`]],
    [['/bin/bash', '-euo', 'pipefail', '-c', R]],
    [['bash', '-c', '--', R]],
    [['timeout', '5', 'env', 'A=1', 'python3.12', '-W', 'ignore', '-c', `print("${R}")`]],
    [['uv', 'run', 'python', '-c', R]],
    [['node', '--import', './setup.mjs', '-e', R]],
    [['node', `--eval=${R}`]],
    [['node', R]],
    [['deno', 'eval', R]],
    [['perl', '-e', 'print 1;', '-e', R]],
    [['awk', `/${R}/`, 'f']],
    [['sed', '-n', `/${R}/p`, 'f']],
    [['jq', '-e', `.a == "${R}"`, 'f']],
    [['jq', '--arg', 'a', 'b', `.a == "${R}"`]],
    [['bash', '--rcfile', 'x.sh', '-c', R]],
    [['sqlite3', 'db', `select ${R}`]],
    [['env', '-S', `echo ${R}`]],
    [['npx', '-c', `echo ${R}`]],
  ])('%j is a script', (run) => {
    expect(() => plan(running(run))).toThrow(
      expect.objectContaining({ exitCode: 3, message: expect.stringContaining('into a script') }),
    );
  });

  test.each([
    [['sh', '-c', 'test "$1"', 'sh', R]],
    [['python3', '-c', 'import sys', R]],
    [['python3', '-m', 'checker', R]],
    [['node', '-e', '1', '--', R]],
    [['node', '{{task_dir}}/check.mjs', '-e', R]],
    [['{{task_dir}}/check', R]],
    [['grep', '-F', '--', R, 'f']],
    [['jq', '-e', '--arg', 'a', R, '.a == $a']],
    [['env', `A=${R}`, 'sh', 'check.sh']],
  ])('%j takes any text as one argument', (run) => {
    const a = '-1 "; $(x) ../..';
    expect(plan(running(run, a))[0].evaluation[0].params.run).toEqual(run.map((word) => word.split(R).join(a)));
  });

  test.each([
    [running([R]), 'choose the program'],
    [running(['timeout', '5', R]), 'choose the program'],
    [running(R, ['sh', '-c', 'true']), 'choose the program'],
    [running(['grep', R, 'f'], '-v'), 'read as an option'],
    [running(['node', '-e', '1', R], '--eval=2'), 'read as an option'],
    [running(['cat', `{{task_dir}}/cases/${R}`], '../../x'), 'leads out of the path'],
    [running(['cat', `${R}/x`], '/tmp'), 'leads out of the path'],
    [running(['echo', R], 'a\0'), 'NUL'],
    [running(['echo', R], 'a'.repeat(2 ** 17)), 'limit of 128 KiB'],
    [one({ mock: [{ tool: 'Bash', input: { command: `echo ${R}` } }] }, { a: 'x' }), 'into a script'],
    [one({ workspace: { files: { [R]: '' } } }, { a: '../x' }), 'leaves the workspace'],
    [one({ workspace: { files: { [R]: '', x: '' } } }, { a: 'x' }), 'written twice'],
    [one(graded('file_exists', { expected_files: [R] }), { a: '../x' }), 'inside the workspace'],
    [one(graded('command', { run: ['true'], files: R }), { a: '..' }), "leaves the task's folder"],
  ])('refusal %#', (files, message) => {
    expect(() => plan(files)).toThrow(message);
  });
});
