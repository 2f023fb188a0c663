import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRun } from '@bench/core';
import { parse as parseCsv } from 'csv-parse/sync';
import { XMLParser } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { bench } from './support/cli.js';
import { project, ROOT } from './support/project.js';

const FIXTURE = join(ROOT, 'test/fixtures/release-1');
const RUN = join('results', readdirSync(join(FIXTURE, 'results'))[0]);

/** How release 1 counted each trial. An audit failed `wait/careful`, and `commit/hasty` crashed in two attempts. */
const STANDINGS = {
  'commit/careful': 'passed',
  'wait/careful': 'failed',
  'write/careful': 'passed',
  'commit/hasty': 'error',
  'wait/hasty': 'timeout',
  'write/hasty': 'failed',
};

function copyOfFixture() {
  const cwd = project();
  cpSync(FIXTURE, cwd, { recursive: true });
  const output = async (...args) => {
    const { stdout, stderr } = await bench(args, { cwd });
    expect(stdout, stderr).not.toBe('');
    return stdout;
  };
  return { cwd, output, json: async (...args) => JSON.parse(await output(...args, '--json')) };
}

function standingsInPage(file) {
  const { results } = JSON.parse(/id="data">(.*?)<\/script>/s.exec(readFileSync(file, 'utf8'))[1]);
  const standings = results.tasks.flatMap(({ id, cells }) =>
    cells.map(({ trials }, arm) => [`${id}/${results.arms[arm].id}`, trials[0].standing]),
  );
  return Object.fromEntries(standings);
}

test('each format of the report has its verdicts', async () => {
  const { cwd, output, json } = copyOfFixture();
  const report = (format) => output('report', RUN, '--format', format);

  expect((await json('report', RUN)).runs[0].arms).toMatchObject([
    { id: 'careful', pass_rate: 2 / 3, audited: 1, counts: { passed: 2, failed: 1, timeout: 0, error: 0 } },
    { id: 'hasty', pass_rate: 0, earlier_attempts: 1, counts: { passed: 0, failed: 1, timeout: 1, error: 1 } },
  ]);

  const rows = parseCsv(await report('csv'), { columns: true });
  expect(Object.fromEntries(rows.map((row) => [`${row.task_id}/${row.arm}`, row.counts_as]))).toEqual(STANDINGS);

  const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(
    await report('junit'),
  );
  const cases = testsuites.testsuite
    .flatMap(({ testcase }) => testcase)
    .map(({ name, classname, error, failure }) => [
      `${name}/${classname}`,
      error ? 'error' : failure ? 'failed' : 'passed',
    ]);
  expect(Object.fromEntries(cases)).toEqual({ ...STANDINGS, 'wait/hasty': 'failed' });

  const markdown = await report('markdown');
  expect(markdown).toMatch(/careful\W+66\.7%/);
  expect(markdown).toMatch(/hasty\W+0\.0%/);

  await bench(['report', RUN, '--output', 'page.html'], { cwd });
  expect(standingsInPage(join(cwd, 'page.html'))).toEqual(STANDINGS);
});

test('show has each trial whole', async () => {
  const { output, json } = copyOfFixture();
  for (const [pair, counts_as] of Object.entries(STANDINGS)) {
    const dir = join(RUN, 'trials', pair, '1');
    const stored = JSON.parse(readFileSync(join(FIXTURE, dir, 'result.json'), 'utf8'));
    expect(await json('show', dir)).toMatchObject({ ...stored, counts_as });
  }
  expect(await output('show', join(RUN, 'trials/wait/careful/1'))).toContain('It did not wait.');
});

test('compare has its verdicts', async () => {
  const { tasks, verdict } = await copyOfFixture().json('compare', `${RUN}:careful`, `${RUN}:hasty`);
  expect(verdict).toBe('undecided');
  const verdicts = Object.fromEntries(tasks.map(({ id, a, b }) => [id, [a.verdict, b.verdict]]));
  expect(verdicts).toMatchObject({ wait: ['failed', 'failed'], write: ['passed', 'failed'] });
});

test('its tasks count as unchanged, and a regrade changes only what it can be sure of', async () => {
  const { cwd, json } = copyOfFixture();
  const { exitCode, stderr } = await bench(['plan', '--resume', RUN], { cwd });
  expect(exitCode, stderr).toBe(0);
  expect((await json('regrade', RUN)).regrade).toMatchObject({
    regraded: 4,
    changed: [{ task_id: 'wait', arm: 'hasty', from: 'timeout', to: 'passed' }],
    left: [{ task_id: 'commit', arm: 'careful', reason: expect.stringContaining('did not record') }],
  });
});

test('readRun has each trial and how it counts', () => {
  const { run, trials, damaged, missing } = readRun(join(FIXTURE, RUN));
  expect(join('results', run.run_id)).toBe(RUN);
  const standings = trials.map(({ result, counts_as }) => [`${result.task_id}/${result.arm}`, counts_as]);
  expect(Object.fromEntries(standings)).toEqual(STANDINGS);
  for (const { dir, result } of trials)
    expect(result).toMatchObject(JSON.parse(readFileSync(join(dir, 'result.json'), 'utf8')));
  expect([damaged, missing]).toEqual([[], []]);
});

test('readRun sets apart damaged and missing trials, and takes an absent contract cell as unsupported', () => {
  const runDir = join(copyOfFixture().cwd, RUN);
  const fileOf = (pair) => join(runDir, 'trials', pair, '1/result.json');
  writeFileSync(fileOf('wait/hasty'), '{');
  rmSync(fileOf('write/hasty'));
  const stored = JSON.parse(readFileSync(fileOf('write/careful'), 'utf8'));
  writeFileSync(
    fileOf('write/careful'),
    JSON.stringify({ ...stored, provenance: { ...stored.provenance, contract: {} } }),
  );

  const { trials, damaged, missing } = readRun(runDir);
  expect(damaged).toMatchObject([{ problem: expect.stringContaining('wait/hasty/1/result.json') }]);
  expect(missing).toEqual([{ task_id: 'write', arm: 'hasty', trial: 1 }]);
  expect(trials).toHaveLength(4);
  expect(trials.find(({ dir }) => dir.endsWith('write/careful/1')).result).toMatchObject(stored);
  expect(() => readRun(join(runDir, 'trials'))).toThrow(/run\.json/);
});
