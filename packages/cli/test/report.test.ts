import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { elementsOf } from '../../report/test/formats/xml.js';
import { benchJson, onlyRunIn, stored, task } from './stored-run.js';

const second = 'if [ -e "$MODE" ]; then echo yes; else touch "$MODE"; echo no; fi';
const casesOf = (xml) =>
  Object.fromEntries(
    elementsOf(xml, 'testcase').map(({ attributes, children }) => [attributes.name, children[0].name]),
  );

test('a run writes its report and keeps its exit code, and later reports follow audits and lost trials', async () => {
  const cwd = project({
    'good.task.yaml': task('good', 'echo yes'),
    'bad.task.yaml': task('bad', 'echo no'),
    'enough.task.yaml': task('enough', second, { min_pass_rate: 0.5, sandbox: 'none' }),
  });
  const args = ['run', '.', '--trials', '2', '--concurrency', '1', '--output', 'out/new/junit.XML'];
  const { runDir, exitCode, stderr } = await benchJson(args, { cwd, env: { MODE: join(cwd, 'seen') } });
  expect(exitCode).toBe(1);
  expect(stderr).toContain('Report: out/new/junit.XML');
  const xml = readFileSync(join(cwd, 'out/new/junit.XML'), 'utf8');
  expect(casesOf(xml)).toEqual({ good: 'system-out', bad: 'failure', enough: 'system-out' });
  expect(xml).toContain('1 of 2 passed');
  expect(stored(runDir, 'run.json').invocation.args.join(' ')).not.toContain('output');

  const audit = ['audit', join(runDir, 'trials/good/default/1'), '--official-outcome', 'fail', '--notes', 'A guess.'];
  expect(await bench(audit, { cwd })).toMatchObject({ exitCode: 0 });
  rmSync(join(runDir, 'trials/enough/default/2'), { recursive: true });
  const junit = await bench(['report', '--format', 'junit'], { cwd });
  expect(junit.exitCode).toBe(0);
  expect(casesOf(junit.stdout)).toEqual({ good: 'failure', bad: 'failure', enough: 'error' });
  const rows = parse((await bench(['report', runDir, '--format', 'csv'], { cwd })).stdout, { columns: true });
  expect(rows.map((row) => `${row.task_id} ${row.counts_as} ${row.outcome}`)).toEqual([
    'bad failed failed',
    'bad failed failed',
    'enough failed failed',
    'enough not_run ',
    'good failed passed',
    'good passed passed',
  ]);
});

test('takes the latest run, the latest scripted one, or all that are named', async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes', { mock: [{ say: 'yes' }] }) });
  const scripted = await bench(['run', '.', '--trials', '1', '--mock-llm', '--format', 'markdown'], { cwd });
  expect(scripted.stdout).toMatch(/^## bench: 1 passed, 0 failed\n\n> \*\*The model was scripted/);
  expect(scripted.stderr).toContain('95% interval');
  const first = onlyRunIn(join(cwd, '.bench/results'));
  const { runDir: latest } = await benchJson(['run', '.', '--trials', '1'], { cwd });
  const reported = async (...args) =>
    JSON.parse((await bench(['report', ...args, '--json'], { cwd })).stdout).runs.map((run) => run.run_dir);
  expect(await reported()).toEqual([latest]);
  expect(await reported('--mock')).toEqual([first]);
  expect(await reported(first, latest, `${first}/`)).toEqual([first, latest]);
});

test("a page goes in its run's folder, and scripted runs join the history's only when asked for", async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes', { mock: [{ say: 'yes' }] }) });
  const { runDir } = await benchJson(['run', '.', '--trials', '1', '--mock-llm'], { cwd });
  const dataOf = (dir) =>
    JSON.parse(/id="data">(.*?)<\/script>/.exec(readFileSync(join(dir, 'report.html'), 'utf8'))[1]);
  const scripted = { results: { mock: true }, history: { mock: true, run_count: 1 } };
  await bench(['report', runDir], { cwd });
  expect(dataOf(runDir)).toMatchObject({ about: 'run', ...scripted });
  expect((await bench(['report'], { cwd })).stderr).toContain('To see those, add --mock.');
  expect(dataOf(join(cwd, '.bench/results'))).toMatchObject({ results: null, history: { run_count: 0 } });
  await bench(['report', '--mock'], { cwd });
  expect(dataOf(join(cwd, '.bench/results'))).toMatchObject({ about: 'history', ...scripted });
});

test.each([
  [['run', '.', '--output', 'report.txt'], 'does not tell the format'],
  [['plan', '.', '--output', 'report.txt'], 'does not tell the format'],
  [['run', '.', '--output', 'a.task.yaml/junit.xml'], 'a.task.yaml is not a folder'],
  [['run', '.', '--format', 'csv', '--output', '.'], 'it is a folder'],
  [['run', '.', '--format', 'csv', '--json'], 'would both print to stdout'],
  [['report', '--format', 'pdf'], 'html, junit, markdown, json, csv'],
  [['report', '--format', 'csv'], 'There is no stored run in .bench/results'],
  [['report', '.'], "is not a run's folder"],
])('refuses %j before anything runs', async (args, message) => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes') });
  const { exitCode, stderr } = await bench(args, { cwd });
  expect(stderr).toContain(message);
  expect(exitCode).toBe(2);
  expect(existsSync(join(cwd, '.bench'))).toBe(false);
});
