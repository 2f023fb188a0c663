import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Link, project } from '../../../test/support/project.js';
import { taskIdOf } from '../src/conversion/task-id.js';
import { writeConversion } from '../src/conversion/write.js';
import { yamlFile } from '../src/import/task-file.js';

const item = (path, files = { [`${path}/task.yaml`]: { text: 'new' } }) => ({
  path,
  source: `/from/${path}`,
  files,
  notes: [],
});
const write = (converted, out, options = {}) =>
  writeConversion({ converted, skipped: [] }, { out, source: project(), force: false, ...options });

test('nothing is written while something is in the way, and force replaces that alone', async () => {
  const out = project({ 'b/stale': 'old', 'mine/kept': 'kept' });
  await expect(write([item('a'), item('b')], out)).rejects.toThrow(`exist already:\n  ${join(out, 'b')}\n`);
  expect(readdirSync(out)).toEqual(['b', 'mine']);

  await write([item('a'), item('b')], out, { force: true });
  expect(readdirSync(out, { recursive: true }).sort()).toEqual([
    'a',
    'a/task.yaml',
    'b',
    'b/task.yaml',
    'mine',
    'mine/kept',
  ]);
});

test('force does not replace the source', async () => {
  const out = project({ 'a/original': 'kept' });
  await expect(write([item('a')], out, { force: true, source: join(out, 'a') })).rejects.toThrow('replace the source');
  expect(readFileSync(join(out, 'a/original'), 'utf8')).toBe('kept');
});

test('two tasks of one name are refused, and so is a file that would land elsewhere', async () => {
  const elsewhere = project();
  const linked = { a: { copyOf: project({ link: new Link(elsewhere) }) }, 'a/link/x': { text: '' } };
  await expect(write([item('a'), item('A')], project())).rejects.toThrow('would both be written');
  for (const bad of [item('../a'), item('a', { 'a/../../x': { text: '' } }), item('a', linked)]) {
    await expect(write([bad], project())).rejects.toMatchObject({ exitCode: 3 });
  }
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("another tool's names and notes cannot break a task file", () => {
  expect(['Crème Brûlée', '2048', 'org/a.b'].map(taskIdOf)).toEqual(['creme-brulee', 'task-2048', 'org-a-b']);
  const { text } = yamlFile({ id: 'a' }, 'x', [{ message: 'rule\rid: b', grading: true }]);
  expect(text).toContain('# GRADING DIFFERS: rule id: b\n');
  expect(parse(text)).toEqual({ id: 'a' });
});
