import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { readExperimentsWith } from '@bench/report';
import { entriesOfRun, recordEntries } from '@bench/report/history';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { caveatsOf, costOf, historyHeadlineOf, verdictOf } from '../page/report/wording.js';
import { readEvidence } from '../src/evidence.js';
import { historyOf } from '../src/history.js';
import { packEvidence } from '../src/packs.js';
import { resultsOf } from '../src/results.js';
import { readable } from '../src/text.js';
import { RunNames, readShownRow } from '../src/trials.js';
import { seedTrial, storeRun } from './stored-run.js';

const read = (...runDirs) => readExperimentsWith(readShownRow, runDirs);

async function results(...runs) {
  const [seed, dir] = [await seedTrial(), project()];
  return resultsOf(
    read(...runs.map(([grid, options], index) => storeRun(seed, dir, `r${index + 1}`, grid, options))),
    new RunNames(),
  );
}
const rates = ({ arms }) => arms.map(({ id, pass_rate, not_run }) => [id, pass_rate, not_run]);
const tasks = (count, arms) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`t-${index}`, arms]));

test('runs with different tasks or trials are summed up as one', async () => {
  const whole = await results([{ a: { x: 'P-' } }], [{ a: { x: '-F' } }], [{ b: { x: 'PP' } }]);
  expect(rates(whole)).toEqual([['x', 0.75, 0]]);
  expect(whole.tasks[0].cells[0].trials.map(({ id }) => id)).toEqual(['r1/a/x/1', 'r2/a/x/2']);
});

test('runs of the same trials, or of another model, are told apart', async () => {
  const apart = [
    ['x (new)', 1, 0],
    ['x (old)', 0, 0],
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
    expect(
      historyHeadlineOf(
        historyOf(historyDir, false, { resultsDir: dir, read: readShownRow, names: new RunNames() }, read(runDir)[0]),
      ),
    ).toBe(headline);
  }
});

test('of two runs, the first pair is an arm against its old self, the one that got worse first', async () => {
  const { comparisons, first_comparison } = await results(
    [tasks(12, { x: 'F', y: 'P' })],
    [tasks(12, { x: 'P', y: 'F' })],
  );
  expect(comparisons[first_comparison]).toMatchObject({ a: 'y (old)', b: 'y (new)', verdict: 'worse' });
});

test('causes count trials by arm, and join what differs only by chance', async () => {
  const [seed, dir] = [await seedTrial(), project()];
  const run = storeRun(seed, dir, 'r', { a: { x: 'EEFF', y: 'ECFP' } });
  const change = (trial, changes) => {
    const file = join(run, 'trials/a', trial, 'result.json');
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...changes }));
  };
  const error = (message) => ({ error: { code: 'provider_error', message } });
  const failing = (...failed) => ({
    evaluations: [
      { ...seed.result.evaluations[0], passed: false, tests: { passed: 0, failed, skipped: [], missing: [] } },
    ],
  });
  change('x/1', error('status 500 after 1.2 s, request req_011CT8a9'));
  change('x/2', error('status 500 after 31 s, request req_922Xb77z'));
  change('y/1', error('status 529 after 1.2 s, request req_011CT8a9'));
  change('x/3', failing('test_1000', 'load_a', 'load_b'));
  change('x/4', failing('test_1000', 'test_2000'));
  change('y/3', failing('test_1000'));
  const { causes, arms } = resultsOf(read(run), new RunNames());
  expect(arms.map(({ id }) => id)).toEqual(['y', 'x']);
  expect(causes.map(({ text, counts, further_tests }) => [text.slice(0, 26), ...counts, further_tests])).toEqual([
    ['test_1000', 1, 2, 0],
    ['provider_error: status 500', 0, 2, 0],
    ['provider_error: status 529', 1, 0, 0],
    ['it passed, and is contamin', 1, 0, 0],
    ['load_a', 0, 1, 1],
    ['test_2000', 0, 1, 0],
  ]);
});

/** By trial number, what a page with so much room holds of a cell whose trials each have these events. */
async function packed(letters, eventsOf, room) {
  const run = storeRun(await seedTrial(), project(), 'r', { a: { x: letters } });
  for (let trial = 1; trial <= letters.length; trial++) {
    const lines = eventsOf().map((text) => `${JSON.stringify({ type: 'text', at_ms: 0, text })}\n`);
    writeFileSync(join(run, `trials/a/x/${trial}/events.jsonl`), lines.join(''));
  }
  const names = new RunNames();
  const { packs, packed } = await packEvidence({ results: resultsOf(read(run), names) }, names, room);
  const unpack = ([pack, index]) => JSON.parse(gunzipSync(Buffer.from(packs[pack], 'base64')))[index];
  return Object.fromEntries(Object.entries(packed).map(([id, place]) => [id.split('/').at(-1), unpack(place)]));
}

test('when room runs out, repeats and passes lose their evidence first', async () => {
  expect(Object.keys(await packed('PPPPPPPFFE', () => ['x'], 1))).toEqual(['8', '10']);
});

test('transcripts are whole while there is room, failures first, and a cut keeps both ends', async () => {
  const events = () => [`start${randomBytes(50_000).toString('hex')}end`];
  const trials = await packed('PFF', events, 110_000);
  const [pass, failure, repeat] = [1, 2, 3].map((number) => trials[number].events[0].text);
  expect(failure).toMatch(/^start\w{100000}end$/);
  const cut = { start: expect.stringMatching(/^start/), end: expect.stringMatching(/end$/), length: 100_008 };
  expect([pass, repeat]).toEqual([cut, cut]);
});

test('a transcript with too many events for the room keeps both ends, and counts the rest', async () => {
  const { 1: trial } = await packed('F', () => Array.from({ length: 1510 }, (_, n) => `event ${n + 1}`), 1);
  const around = trial.events.slice(749, 751).map(({ text, gap }) => [text, gap]);
  expect([...around, trial.events.at(-1).text]).toEqual([['event 750', undefined], ['event 761', 10], 'event 1510']);
});

test('evidence says what it leaves out, and what could not be read', async () => {
  const { dir } = await seedTrial();
  writeFileSync(join(dir, 'changes.patch'), `-${'+'.repeat(500_000)}-`);
  expect((await readEvidence(dir, 6)).details.patch).toEqual({ start: '-++', end: '++-', length: 500_002 });
  rmSync(join(dir, 'changes.patch'));
  expect((await readEvidence(dir, 6)).details).toMatchObject({ patch: null, outcome: 'passed' });
});

test.each([
  ['Traceback:\r\n  line 1\r\n', 'Traceback:\n  line 1\n'],
  ['10%\r50%\r100%', '10%\n50%\n100%'],
  ['\x1b[31mred\x1b[0m and \x1b[38;5', 'red and '],
  ['a\x07\u202eb', 'a\ufffd\ufffdb'],
])('%j is shown as %j', (raw, shown) => {
  expect(readable(raw)).toBe(shown);
});
