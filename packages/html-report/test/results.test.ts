import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExperiments } from '@bench/report';
import { entriesOfRun, recordEntries } from '@bench/report/history';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { caveatsOf, costOf, historyHeadlineOf, verdictOf } from '../page/wording.js';
import { readEvidence } from '../src/evidence.js';
import { historyOf } from '../src/history.js';
import { packEvidence } from '../src/packs.js';
import { resultsOf } from '../src/results.js';
import { seedTrial, storeRun } from './stored-run.js';

async function results(...runs) {
  const [seed, dir] = [await seedTrial(), project()];
  return resultsOf(
    readExperiments(runs.map(([grid, options], index) => storeRun(seed, dir, `r${index + 1}`, grid, options))),
  );
}
const rates = ({ arms }) => arms.map(({ id, pass_rate, not_run }) => [id, pass_rate, not_run]);
const tasks = (count, arms) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`t-${index}`, arms]));

test('runs with different tasks or trials are summed up as one', async () => {
  const whole = await results([{ a: { x: 'P-' } }], [{ a: { x: '-F' } }], [{ b: { x: 'PP' } }]);
  expect(rates(whole)).toEqual([['x', 0.75, 0]]);
  expect(whole.tasks[0].cells[0].trials.map(({ run, number }) => [run, number])).toEqual([
    [0, 1],
    [1, 2],
  ]);
});

test('runs of the same trials, or of another model, are told apart', async () => {
  const apart = [
    ['r2:x', 1, 0],
    ['r1:x', 0, 0],
  ];
  expect(rates(await results([{ a: { x: 'F' } }], [{ a: { x: 'P' } }]))).toEqual(apart);
  const models = await results([{ a: { x: 'F' } }], [{ b: { x: 'P' } }, { model: 'other' }]);
  expect(rates(models)).toEqual(apart);
  expect(verdictOf(models).headline).toBe('The arms cannot be compared: they share no graded task.');
});

test('a task that changed between two runs is a caveat', async () => {
  const run = (prompt) => [{ a: { x: 'P' } }, { fingerprints: { 'a/x': { prompt } } }];
  expect(caveatsOf(await results(run('1'), run('2')))).toEqual([
    '1 task changed between the runs, which may explain a difference.',
  ]);
});

test('scripted and real runs are refused together', async () => {
  await expect(results([{ a: { x: 'P' } }], [{ b: { x: 'P' } }, { mock: true }])).rejects.toThrow(
    'Run r2 used the scripted model and run r1 did not',
  );
});

test.each([
  [tasks(8, { x: 'F', y: 'P' }), 'y is better than x.'],
  [tasks(1, { x: 'F', y: 'P' }), 'The data cannot tell y from x.'],
  [tasks(8, { x: 'F', y: 'P', z: 'P' }), 'y and z are better than x.\nThe data cannot tell y from z.'],
  [tasks(2, { x: 'PF' }), 'x passes 50.0% of the time on 2 tasks.'],
  [tasks(2, { x: 'E', y: 'E' }), 'No trial was graded, so there is no verdict.'],
  [tasks(2, { x: 'PEE', y: 'F--' }), 'Too few trials were graded for a verdict.'],
  [tasks(8, { x: 'PF', y: 'PE' }), 'The data cannot tell y from x.'],
])('verdict %#', async (grid, headline) => {
  expect(verdictOf(await results([grid])).headline).toBe(headline);
});

test('an arm with few graded trials comes last, and has no part in the headline', async () => {
  const report = await results([tasks(6, { none: 'EEE', few: 'PEE', half: 'PFE' })]);
  expect(report.arms.map(({ id }) => id)).toEqual(['half', 'none', 'few']);
  expect(report.comparisons).toEqual([]);
  const { headline, lines } = verdictOf(report);
  expect(headline).toBe('half passes 50.0% of the time on 6 tasks.');
  expect(lines.slice(-2)).toEqual([
    'none is not ranked: none of its 18 trials was graded.',
    'few is not ranked: only 6 of its 18 trials were graded.',
  ]);
  expect(lines.join()).not.toContain('solved nothing');
});

test('"solved nothing" is said only of an arm that was graded in full', async () => {
  const { arms } = await results([tasks(1, { x: 'FF', y: 'FE' })]);
  expect(costOf(...arms)).toEqual(['x solved nothing; y passed no graded trial.']);
});

test('a lead that is enough for one pair is not enough for the best of four arms', async () => {
  const grid = (rivals) => {
    const failing = Object.fromEntries(rivals.map((id) => [id, 'F']));
    return { ...tasks(10, { y: 'F', ...failing }), ...tasks(5, { y: 'P', ...failing }) };
  };
  expect(verdictOf(await results([grid(['a'])])).headline).toBe('y is better than a.');
  const { headline, lines } = verdictOf(await results([grid(['a', 'b', 'c'])]));
  expect(headline).toBe('The data cannot tell y from a, b and c.');
  expect(lines).toContain('These claims are corrected for the 6 pairs that the arms make.');
});

test('the history gives the all-clear only to a run that settled every verdict', async () => {
  const [seed, dir] = [await seedTrial(), project()];
  const first = storeRun(seed, dir, 'r0', tasks(2, { x: 'PP' }), { started_at: '2026-01-01T00:00:00Z' });
  const open = 'The newest run left 1 of 2 verdicts open, so a regression cannot be ruled out.';
  const nothing = 'The newest run graded no trial, so a regression cannot be ruled out.';
  for (const [a, b, headline] of [
    ['PP', 'PP', 'The newest run has no regression.'],
    ['PP', 'FE', 'The newest run has 1 regression.'],
    ['PP', 'PE', open],
    ['PP', '--', open],
    ['EE', 'EE', nothing],
    ['--', '--', nothing],
  ]) {
    const runDir = storeRun(seed, dir, a + b, { 't-0': { x: a }, 't-1': { x: b } });
    const historyDir = project();
    await recordEntries(historyDir, [first, runDir].flatMap(entriesOfRun));
    expect(historyHeadlineOf(historyOf(historyDir, false, readExperiments([runDir])[0]))).toBe(headline);
  }
});

test('when room runs out, repeats and passes lose their evidence first', async () => {
  const [seed, dir] = [await seedTrial(), project()];
  const run = storeRun(seed, dir, 'r', { a: { x: 'PPPPPPPFFE' } });
  for (let trial = 1; trial <= 10; trial++) {
    const event = JSON.stringify({ type: 'text', at_ms: 0, text: 'x'.repeat(500) });
    writeFileSync(join(run, `trials/a/x/${trial}/events.jsonl`), `${event}\n`.repeat(200));
  }
  const report = resultsOf(readExperiments([run]));
  expect(await packEvidence(report, 1)).toHaveLength(1);
  const kept = report.tasks[0].cells[0].trials.filter((trial) => trial.evidence);
  expect(kept.map(({ number }) => number)).toEqual([1, 8, 10]);
});

test('evidence says what it leaves out, and what could not be read', async () => {
  const { dir } = await seedTrial();
  writeFileSync(
    join(dir, 'events.jsonl'),
    `${JSON.stringify({ type: 'text', at_ms: 0, text: 'x'.repeat(1200) })}\n`.repeat(310),
  );
  writeFileSync(join(dir, 'changes.patch'), '+'.repeat(41_000));
  const long = await readEvidence(dir);
  expect(long.steps_left_out).toBe(10);
  expect(long.steps[0].text).toContain('[… 200 characters left out …]');
  expect(long.patch).toContain('[… 1,000 bytes left out …]');
  writeFileSync(join(dir, 'events.jsonl'), '{');
  rmSync(join(dir, 'changes.patch'));
  expect(await readEvidence(dir)).toMatchObject({ steps: null, patch: null, outcome: 'passed' });
});
