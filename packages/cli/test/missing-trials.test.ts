import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExperiments, summarizeExperiment } from '@bench/report';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { seedTrial, storeRun } from '../../html-report/test/stored-run.js';
import { benchJson, task } from './stored-run.js';

const tasks = (count, arms) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`t-${index}`, arms]));

test('a damaged result is named by each reader of its run, and counts as missing', async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes') });
  const { runDir } = await benchJson(['run', '.', '--trials', '3'], { cwd });
  cpSync(runDir, join(cwd, 'sound'), { recursive: true });
  const name = 'trials/a/default/2/result.json';
  writeFileSync(join(runDir, name), '{"format_version": 1, "trial_');

  const readers = [
    ...['markdown', 'junit', 'csv', 'json', 'html'].map((format) => ['report', runDir, '--format', format]),
    ['compare', 'sound', runDir],
    ['history', 'sync'],
  ];
  const printed = await Promise.all(readers.map((args) => bench(args, { cwd })));
  printed.push(await bench(['audit', runDir], { cwd }));
  for (const { all, exitCode } of printed) {
    expect(all).toMatch(/Counted as a missing trial: \S+\/2\/result\.json cannot be read/);
    expect(exitCode).toBe(0);
  }
  expect(printed.at(-1).stdout).toMatch(/^a +\? 2\/2, 1 missing$/m);
  for (const { stdout } of printed.slice(0, 4)) expect(stdout).toContain(name);
  expect(readFileSync(join(runDir, 'report.html'), 'utf8')).toContain(name);

  const { summary, arm, exitCode } = await benchJson(['regrade', runDir], { cwd });
  expect(summary).toMatchObject({
    regrade: { regraded: 2 },
    damaged: [{ task_id: 'a', trial: 2, file: join(runDir, name) }],
  });
  expect(arm).toMatchObject({ counts: { passed: 2 }, not_run: 1, tasks: [{ missing: 1 }] });
  expect(exitCode).toBe(2);
});

test('a result is damaged when it is empty, of the wrong shape, or that of another trial', async () => {
  const runDir = storeRun(await seedTrial(), project(), 'r', { a: { x: 'PPPPP' } });
  const file = (trial) => join(runDir, `trials/a/x/${trial}/result.json`);
  for (const [index, text] of ['', 'null', '{"outcome": "passed"}', readFileSync(file(5))].entries()) {
    writeFileSync(file(index + 1), text);
  }
  const { damaged, arms } = summarizeExperiment(readExperiments([runDir])[0]);
  expect(damaged.map(({ trial }) => trial)).toEqual([1, 2, 3, 4]);
  expect(arms[0]).toMatchObject({ graded_trials: 1, not_run: 4, ranked: false });
});

test('every format says how many trials were run again, also when an attempt has lost its metrics', async () => {
  const cwd = project();
  const runDir = storeRun(await seedTrial(), cwd, 'r', { a: { x: 'PPP', y: 'PPP' } });
  for (const attempt of ['1/1', '1/2', '3/1']) {
    cpSync(join(runDir, 'trials/a/x/1'), join(runDir, 'attempts/a/x', attempt), { recursive: true });
  }
  writeFileSync(join(runDir, 'attempts/a/x/3/1/metrics.json'), '{');
  writeFileSync(join(runDir, 'summary.json'), '{}');
  const [markdown, junit, csv, json, compared, terminal] = await Promise.all(
    [
      ...['markdown', 'junit', 'csv', 'json'].map((format) => ['report', 'r', '--format', format]),
      ['compare', 'r:x', 'r:y'],
      ['audit', 'r'],
    ].map(async (args) => (await bench(args, { cwd })).stdout),
  );
  expect(markdown).toContain('- Trials that were run again: 2');
  expect(junit).toContain('<property name="rerun_trials" value="2"/>');
  expect(
    parse(csv, { columns: true })
      .map((row) => row.earlier_attempts)
      .join(''),
  ).toBe('201000');
  expect(JSON.parse(json).runs[0].arms).toMatchObject([{ rerun_trials: 2, earlier_attempts: 3 }, { rerun_trials: 0 }]);
  expect(compared).toContain('Run again in A: 2 trials.');
  expect(terminal).toContain('Run again: 2 trials (x 2).');
});

test('the gate fails a certain drop, and does not pass one that errors could hide', async () => {
  const cwd = project();
  storeRun(await seedTrial(), cwd, 'r', {
    ...tasks(8, { base: 'PP', drop: 'FE', hidden: 'PE', blip: 'PP' }),
    last: { base: 'PP', drop: 'FF', hidden: 'PP', blip: 'PE' },
  });
  const gated = await Promise.all(
    ['drop', 'hidden', 'blip'].map((arm) => bench(['compare', 'r:base', `r:${arm}`, '--fail-on-regression'], { cwd })),
  );
  expect(gated.map(({ exitCode }) => exitCode)).toEqual([1, 2, 0]);
  expect(gated[1].stderr).toContain('cannot be ruled out: it depends on the 8 trials without a verdict');
});

test('a run that graded nothing gets no all-clear', async () => {
  const cwd = project();
  writeFileSync(join(storeRun(await seedTrial(), cwd, 'r', { a: { x: 'EE' } }), 'summary.json'), '{}');
  const { stdout } = await bench(['audit', 'r'], { cwd });
  expect(stdout).toMatch(/^There is no graded trial to audit\..*No trial was graded, so there is no verdict\./s);
});

test('a baseline is taken from the sound trials of a run with a damaged result', async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes > note.txt; echo yes', { snapshot: true }) });
  const { runDir } = await benchJson(['run', '.', '--trials', '2'], { cwd });
  writeFileSync(join(runDir, 'trials/a/default/1/result.json'), '');
  const { summary, stderr } = await benchJson(['snapshot', 'update'], { cwd });
  expect(summary.updates).toMatchObject([{ status: 'unchanged', trial: 2 }]);
  expect(stderr).toContain('default/1/result.json cannot be read');
});
