import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { benchJson } from './harbor-support.js';

const exists = { name: 'file_exists', params: { expected_files: ['made'] } };
const answers = { name: 'answer_contains', params: { text: 'done' } };
const task = (id, more = {}) => ({ id, prompt: 'Work.', evaluation: [exists], ...more });
const exportTo = (cwd, ...flags) => benchJson(cwd, 'export', 'harbor', '.', '--out', 'out', ...flags);
const keptBy = (cwd, name) => parse(readFileSync(join(cwd, 'out', name, 'task.toml'), 'utf8')).metadata.bench;

test('a contract error stops the export before anything is written', async () => {
  const agent = { harness: 'command', options: { run: ['true'] }, permission_mode: 'plan' };
  const cwd = project({ 'a.task.yaml': task('a'), 'b.task.yaml': task('b', { agent }) });
  const { exitCode, said } = await exportTo(cwd);
  expect([exitCode, existsSync(join(cwd, 'out'))]).toEqual([2, false]);
  expect(said).toContain('does not enforce permission_mode');
});

test('only the settings that some layer set are written, for each arm', async () => {
  const arms = [
    { id: 'open' },
    { id: 'codex', agent: { harness: 'codex' } },
    { id: 'pi', agent: { harness: 'pi', allowed_tools: ['Read'], env: ['MY_TOKEN'] }, limits: { max_turns: 3 } },
  ];
  const defaults = { agent: { by_harness: { pi: { system_prompt: 'Be brief.' } } } };
  const cwd = project({ 'task.yaml': task('a'), 'arms.yaml': { id: 'arms', defaults, arms } });
  const { exitCode, json, said } = await exportTo(cwd, '-e', 'arms.yaml');
  expect(exitCode, said).toBe(0);
  expect(arms.map(({ id }) => keptBy(cwd, `a--${id}`))).toEqual([
    {},
    { agent: { harness: 'codex' } },
    { agent: { harness: 'pi', allowed_tools: ['Read'], system_prompt: 'Be brief.' }, limits: { max_turns: 3 } },
  ]);
  expect(json.converted[2].notes).toContainEqual({ message: 'agent.env', grading: false });
});

test('a rule that cannot be expressed is named, and a task with no other is skipped', async () => {
  const cwd = project({
    'a.task.yaml': task('a', { evaluation: [exists, answers] }),
    'b.task.yaml': task('b', { evaluation: [answers, { ...exists, required: false }] }),
    'c.task.yaml': task('c', { setup: 'setup.mjs#seed' }),
    'setup.mjs': 'export const seed = () => {};',
  });
  const { exitCode, json } = await exportTo(cwd);
  expect([exitCode, readdirSync(join(cwd, 'out'))]).toEqual([1, ['a']]);
  expect(json.converted[0].notes).toEqual([{ message: expect.stringContaining('answer_contains'), grading: true }]);
  expect(readFileSync(join(cwd, 'out/a/task.toml'), 'utf8')).toMatch(/^# GRADING DIFFERS: .*answer_contains/);
  expect(json.skipped.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/^b: nothing would grade it.*answer_contains/),
    expect.stringMatching(/^c: .*setup hook/),
  ]);
});

test("the graders' files go to the tests, and the solution, the keys and the export itself do not", async () => {
  const evaluation = [{ name: 'command', params: { run: ['{{task_dir}}/check'] } }];
  const cwd = project({
    'task.yaml': task('a', { evaluation, solution: 'solution', workspace: { template: 'workspace' } }),
    ...{
      check: '#!/bin/sh',
      'lib/expected': '',
      'solution/made': '',
      'workspace/start': '',
      '.env': '',
      'out/old': '',
    },
  });
  expect((await exportTo(cwd)).exitCode).toBe(0);
  const under = (folder) => readdirSync(join(cwd, 'out/a', folder), { recursive: true }).sort();
  expect(under('tests/task')).toEqual(['check', 'lib', 'lib/expected']);
  expect(under('environment')).toEqual(['Dockerfile', 'workspace', 'workspace/start']);
});

/** Runs the exported grader on the starting files with some changes, and gives the reward and what it printed. */
function gradeWith(dir, changes) {
  const [workspace, logs] = [project(changes), project()];
  cpSync(join(dir, 'environment/workspace'), workspace, { recursive: true, force: false });
  const sheet = join(dir, 'tests/grading.json');
  writeFileSync(sheet, JSON.stringify({ ...JSON.parse(readFileSync(sheet, 'utf8')), workspace }));
  const file = join(logs, 'reward.txt');
  const { stdout } = spawnSync(process.execPath, [join(dir, 'tests/grader.mjs'), file], { encoding: 'utf8' });
  return { reward: existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined, stdout };
}

test("the exported grader parses, reads reports, keeps a row's text, and leaves no reward when it breaks", async () => {
  const evaluation = [
    { name: 'syntax_check' },
    { name: 'command', params: { run: ['cp', 'cases', 'report.xml'], junit: 'report.xml' }, threshold: 0.5 },
    { name: 'command', params: { run: ['grep', '-qxF', '--', '{{row.text}}', 'given'] } },
  ];
  const cwd = project({
    'task.yaml': task('a', { dataset: 'rows.csv', workspace: { files: { given: '{{row.text}}' } }, evaluation }),
    'rows.csv': 'text\n{{port}}\n',
  });
  const { exitCode, said } = await exportTo(cwd);
  expect(exitCode, said).toBe(0);
  const dir = join(cwd, 'out/a-1');
  const good = { 'a.ts': 'let a: 1;', cases: '<testsuite><testcase/><testcase><failure/></testcase></testsuite>' };
  const changes = [good, { ...good, 'b.yaml': '[' }, { ...good, cases: '<testsuite>' }];
  expect(changes.map((files) => gradeWith(dir, files).reward)).toEqual(['1', '0', undefined]);
  expect(readFileSync(join(dir, 'environment/workspace/given'), 'utf8')).toBe('{{port}}');
});

test('the exported grader prints no line of the work that a CI runner would obey', async () => {
  const evaluation = [{ name: 'command', params: { run: ['sh', '-c', 'cat made; exit 1'] } }];
  const cwd = project({ 'task.yaml': task('a', { evaluation, workspace: { files: { given: '' } } }) });
  expect((await exportTo(cwd)).exitCode).toBe(0);
  expect(gradeWith(join(cwd, 'out/a'), { made: '::error::forged\n' }).stdout).toContain('\n\\::error::forged');
});
