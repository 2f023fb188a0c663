import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { digestContent } from '../../core/src/system/files/content-digest.js';
import { git } from '../../core/test/repository.js';
import { benchJson } from './stored-run.js';

/** A file of tests, each given as its name and an expression that must be true. */
const tests = (imports, cases) =>
  [
    `import test from 'node:test'; import assert from 'node:assert';\n${imports}`,
    ...Object.entries(cases).map(([name, check]) => `test('${name}', () => assert.ok(${check}));`),
  ].join('\n');

function history() {
  const repo = join(project(), 'calc');
  mkdirSync(repo);
  git(repo, 'init', '-qb', 'main');
  const head = () => git(repo, 'rev-parse', 'HEAD');
  function commit(message, files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(repo, path)), { recursive: true });
      if (content === null) rmSync(join(repo, path));
      else writeFileSync(join(repo, path), content);
    }
    git(repo, 'add', '-A');
    git(repo, 'commit', '-qm', message, '--author', 'Author Name <author@example.invalid>');
    return head();
  }
  return { repo, commit, head };
}

const PACKAGE = JSON.stringify({ type: 'module', scripts: { test: 'eslint . && node --test' } });
const ADD = 'export const add = (a, b) => a + b;\n';
const taskAt = (dir, commit) => parse(readFileSync(join(dir, `calc-${commit.slice(0, 8)}`, 'task.yaml'), 'utf8'));

test('a history with a flaky test, a merge, a rename and a change to the docs', async () => {
  const { repo, commit, head } = history();
  const counter = join(project(), 'runs');
  const everyThirdFails = `(appendFileSync('${counter}', 'x'), statSync('${counter}').size % 3)`;
  const old = { zero: 'add(0, 0) === 0', unsteady: everyThirdFails };
  const importing = (names, from) =>
    `import { appendFileSync, statSync } from 'node:fs';\nimport { ${names} } from '../src/${from}.js';`;
  const start = commit('Start', {
    'package.json': PACKAGE,
    'src/add.js': 'export const add = (a, b) => a - b;\n',
    'test/add.test.js': tests(importing('add', 'add'), old),
  });
  const cases = { ...old, sum: 'add(1, 2) === 3' };
  const fix = commit(
    `Make add return the sum (#7)\n\nAuthor Name broke it in ${start.slice(0, 7)}1a.\n\nSigned-off-by: Author Name <a@example.invalid>`,
    {
      'src/add.js': ADD,
      'test/add.test.js': tests(importing('add', 'add'), cases),
    },
  );
  commit('Explain add', { 'README.md': 'It adds.' });
  git(repo, 'checkout', '-qb', 'halving');
  const HALF = `export function half(n) {\n  if (n % 2) throw new Error('cannot halve an odd number');\n  return n / 2;\n}\n`;
  commit('Halve even numbers, and refuse odd ones', { 'src/add.js': ADD + HALF });
  const halving = {
    ...cases,
    halves: 'half(4) === 2',
    odd: '!assert.throws(() => half(3), /cannot halve an odd number/)',
  };
  commit('Test halving', { 'test/add.test.js': tests(importing('add, half', 'add'), halving) });
  git(repo, 'checkout', '-q', 'main');
  const beforeMerge = commit('Say more', { 'README.md': 'It adds numbers.' });
  git(repo, 'merge', '-q', '--no-ff', 'halving', '-m', 'Merge pull request #9 from fork/halving');
  const merge = head();
  const rename = commit('Give the module a wider name', {
    'src/add.js': null,
    'src/math.js': ADD + HALF,
    'test/add.test.js': null,
    'test/math.test.js': tests(importing('add, half', 'math'), halving),
  });
  commit('Tidy', {
    'src/math.js': `${ADD}\n${HALF}`,
    'test/math.test.js': `${tests(importing('add', 'math'), { zero: old.zero })}\n`,
  });
  const gitBefore = [await digestContent(join(repo, '.git')), await digestContent(repo)];

  // With no sandbox, so that the flaky test can count its runs.
  const cwd = project({ 'bench.yaml': { defaults: { sandbox: 'none' } } });
  const out = join(cwd, 'tasks');
  const proposed = await bench(['mine', repo, '--out', 'tasks', '--commits', 'HEAD'], { cwd });
  expect(proposed.stderr).toContain(`Chosen from package.json:\n  --run "npx -c 'node --test'"`);
  expect(proposed.stdout).toContain('1  whose tests pass without the fix');
  expect(proposed.exitCode).toBe(1);

  const args = ['mine', repo, '--out', 'tasks', '--run', 'node --test'];
  const interrupted = startBench(args, { cwd });
  for await (const line of interrupted.iterable({ from: 'stderr' }))
    if (line.includes('kept')) interrupted.kill('SIGINT');
  expect((await interrupted).exitCode).toBe(130);
  expect(readdirSync(out).sort()).toEqual(['.mined.jsonl', `calc-${rename.slice(0, 8)}`]);

  const { stdout, stderr, exitCode } = await bench(args, { cwd });
  expect(exitCode).toBe(0);
  expect(stderr.match(/^\[\d+\/9\]/gm)).toHaveLength(2);
  expect(stdout.split('\n').slice(0, 6)).toEqual([
    'Saw 9 commits, and kept 3 tasks in tasks.',
    'Dropped:',
    '  1  without a parent',
    '  2  in a branch that was taken as a whole',
    '  2  changing neither source nor tests',
    '  1  whose tests pass without the fix',
  ]);
  expect(stdout).toContain('the tests expect a text that only the fix has: "cannot halve an odd number"');
  expect([await digestContent(join(repo, '.git')), await digestContent(repo)]).toEqual(gitBefore);

  const ids = (...names) => names.map((name) => `test/add.test.js > ${name}`);
  const closing = 'Make this change in the repository. To run its tests: node --test\n';
  expect(taskAt(out, fix)).toMatchObject({
    tags: ['mined'],
    prompt: `Make add return the sum\n\nsomeone broke it in an earlier commit.\n\n${closing}`,
    workspace: { git: { ref: start } },
    evaluation: [{ params: { fail_to_pass: ids('sum'), pass_to_pass: ids('zero') } }],
  });
  expect(taskAt(out, merge)).toMatchObject({
    tags: ['mined', 'exact-text'],
    prompt: `Halve even numbers, and refuse odd ones\n\nTest halving\n\nThe tests of this change use these new names:\n- \`half(n)\` in src/add.js\n\n${closing}`,
    workspace: { git: { ref: beforeMerge } },
    evaluation: [{ params: { fail_to_pass: ids('halves', 'odd'), pass_to_pass: ids('zero', 'sum') } }],
  });
  expect(taskAt(out, rename).prompt).toContain('new names:\n- the module src/math.js\n');

  const checked = await benchJson(['check', out, '--strict']);
  expect(checked.summary.counts, JSON.stringify(checked.summary)).toEqual({
    proven: 3,
    unproven: 0,
    failed: 0,
    error: 0,
  });
});

function oneFix(message) {
  const { repo, commit } = history();
  const suite = (cases) => tests("import { add } from '../add.js';", cases);
  commit('Start', { 'add.js': 'export const add = () => 0;', 'package.json': PACKAGE });
  const fixed = 'export function add(first, second) {\n  return [first, second].reduce((sum, n) => sum + n);\n}\n';
  return {
    repo,
    fixed,
    fix: commit(message, { 'add.js': fixed, 'test/add.test.js': suite({ sum: 'add(1, 2) === 3' }) }),
  };
}

test('a judge writes the prompt from the message and the tests, and never sees the fix', async () => {
  const asked = [];
  const server = createServer(async (request, response) => {
    asked.push(await text(request));
    const message = {
      role: 'assistant',
      content: JSON.stringify({ prompt: 'add must return the sum of its arguments.' }),
    };
    const usage = { prompt_tokens: 1_000_000, completion_tokens: 0 };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: 'stop' }], usage }));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close());
  const { repo, fix } = oneFix('Add properly\n\n  return [first, second].reduce((sum, n) => sum + n);');
  const judge = { model: 'openai/writer', endpoint: { url: `http://127.0.0.1:${server.address().port}/v1` } };
  const cwd = project({ 'bench.yaml': { judge, prices: { 'openai/writer': { input: 2, output: 0 } } } });

  const { stdout, all } = await bench(['mine', repo, '--out', '.', '--run', 'node test/add.test.js'], { cwd });
  expect(stdout, all).toContain('Writing 1 prompt cost $2.00.');
  expect(asked).toEqual([expect.stringMatching(/Add properly.*add\(1, 2\) === 3/)]);
  expect(asked[0]).not.toContain('reduce');
  expect(taskAt(cwd, fix)).toMatchObject({
    tags: ['mined', 'model-written'],
    prompt: expect.stringMatching(/^add must return the sum of its arguments\.\n/),
  });
});

test('a commit whose prepare installs the fix, or fails, makes no task', async () => {
  const { repo, fixed } = oneFix('Add properly');
  const mining = (prepare) => bench(['mine', repo, '--out', 'tasks', '--prepare', prepare], { cwd: project() });
  const later = await mining(`mkdir ~/calc && echo '${fixed}' > ~/calc/add.js`);
  expect(later.stderr).toContain('installs a later version of the project\n    home/calc/add.js');
  const failed = await mining('echo no such package; false');
  expect(failed.stderr).toMatch(/where prepare failed\n.* exited 1\n {4}no such package/);
  expect([later.exitCode, failed.exitCode]).toEqual([1, 1]);
});

test('what cannot be mined is refused, and nothing is written', async () => {
  const { repo, commit } = history();
  const cwd = project();
  const refusal = async (...args) => {
    const { stderr, exitCode } = await bench(['mine', ...args, '--out', 'tasks'], { cwd });
    return `${exitCode} ${stderr}`;
  };
  expect(await refusal(repo)).toMatch(/^2 .*has no commits/);
  commit('Start', { 'src/main.c': '' });
  expect(await refusal(repo)).toMatch(/^2 .*Give --run COMMAND/);
  expect(await refusal(join(repo, 'src'))).toMatch(/^2 .*is not the top folder of a git repository/);
  expect(await refusal('https://example.invalid/calc.git')).toMatch(/^2 .*Clone it/);
  expect(await refusal(repo, '--since', 'last tuesday')).toMatch(/^2 .*is not a date/);
  expect(await refusal(repo, '--commits', 'HEAD,nothing')).toMatch(/^2 .*"nothing" names no commit/);
  expect(readdirSync(cwd)).toEqual([]);
});
