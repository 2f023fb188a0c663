import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import {
  armTrends,
  readHistory,
  recordEntries,
  regressionsOf,
  runsAffectedBy,
  trendQuery,
  trendsOf,
} from '../src/history/index.js';

const FAILED = { verdict: 'failed', score: 0, passed: 0 };
const UNGRADED = { verdict: null, score: null, passed: 0, graded: 0 };

const entry = (day, more = {}) => ({
  time: new Date(Date.UTC(2026, 2, day)).toISOString(),
  run_id: `r${day}`,
  task_id: 'a',
  arm: 'default',
  suite: null,
  verdict: 'passed',
  score: 1,
  trials: 2,
  graded: 2,
  passed: 2,
  audited: 0,
  regraded: 0,
  mock: false,
  experiment: null,
  harness: 'pi',
  model: null,
  commit: null,
  dirty: false,
  snapshot_diff: null,
  ...more,
});

const textOf = (dir, name = '2026-03.json') => readFileSync(join(dir, name), 'utf8');

test('a month has a file in a stable order, to which a run only adds lines, and a run replaces its own entries', async () => {
  const [dir, other] = [project(), project()];
  await recordEntries(dir, [entry(1, { task_id: 'b' }), entry(1)]);
  const before = textOf(dir).split('\n');
  await recordEntries(dir, [entry(2), entry(32), entry(3, { mock: true })]);
  for (const run of [[entry(2)], [entry(1), entry(1, { task_id: 'b' })]]) await recordEntries(other, run);

  expect(readdirSync(dir, { recursive: true }).sort()).toEqual([
    '2026-03.json',
    '2026-04.json',
    'mock',
    'mock/2026-03.json',
  ]);
  expect(textOf(dir).split('\n').toSpliced(3, 1)).toEqual(before);
  expect(textOf(other)).toBe(textOf(dir));

  await recordEntries(other, [entry(1, FAILED)]);
  expect(readHistory(other)).toEqual({ entries: [entry(1, FAILED), entry(2)], faults: [] });
});

test('a file with CRLF and a byte order mark reads the same, and is not rewritten for nothing', async () => {
  const dir = project();
  const entries = [entry(1, { snapshot_diff: '-a\r\n+b\n<<<<<<< x\n' }), entry(2)];
  await recordEntries(dir, entries);
  const saved = `\uFEFF${textOf(dir).replaceAll('\n', '\r\n')}`;
  writeFileSync(join(dir, '2026-03.json'), saved);
  expect(readHistory(dir)).toEqual({ entries, faults: [] });
  await recordEntries(dir, [entry(2)]);
  expect(textOf(dir)).toBe(saved);
});

test.each([
  ['', 'cannot be read'],
  ['{"format_version": 1, "entries": [{"time": 3}]}', 'is damaged'],
  ['{"format_version": 2}', 'has format version 2'],
])('the file %j is named and left alone, and what waits joins it once it is mended', async (damaged, why) => {
  const dir = project();
  await recordEntries(dir, [entry(1)]);
  const sound = textOf(dir);
  writeFileSync(join(dir, '2026-03.json'), damaged);
  const faults = [expect.stringContaining(`2026-03.json ${why}`)];

  expect(await recordEntries(dir, [entry(2)])).toEqual(faults);
  expect(await recordEntries(dir, [entry(2, FAILED)])).toEqual(faults);
  expect(textOf(dir)).toBe(damaged);
  expect(readHistory(dir)).toEqual({ entries: [entry(2, FAILED)], faults });

  writeFileSync(join(dir, '2026-03.json'), sound);
  expect(await recordEntries(dir, [])).toEqual([]);
  expect(readdirSync(dir)).toEqual(['2026-03.json']);
  expect(readHistory(dir).entries).toEqual([entry(1), entry(2, FAILED)]);
});

test("git's conflict is named, and deleting its markers keeps both sides", async () => {
  const sides = { ours: [entry(1), entry(3)], base: [entry(1)], theirs: [entry(1), entry(2)] };
  const root = project();
  for (const [name, entries] of Object.entries(sides)) await recordEntries(join(root, name), entries);
  await execa('git', ['merge-file', ...Object.keys(sides).map((name) => `${name}/2026-03.json`)], {
    cwd: root,
    reject: false,
  });
  const dir = join(root, 'ours');
  expect(readHistory(dir).faults).toEqual([expect.stringContaining('2026-03.json:3 has an unresolved merge conflict')]);

  writeFileSync(join(dir, '2026-03.json'), textOf(dir).replace(/^[<=>].*\n/gm, ''));
  expect(readHistory(dir)).toEqual({ entries: [entry(1), entry(2), entry(3)], faults: [] });
});

test('processes that write at once lose nothing, nor does one that is killed as it writes', async () => {
  const dir = project();
  const writer = (name, runs) =>
    execa(
      process.execPath,
      [
        '--input-type=module',
        '-e',
        `import { recordEntries } from '${new URL('../dist/history/index.js', import.meta.url)}';
       for (let n = 0; n < ${runs}; n++) {
         await recordEntries(${JSON.stringify(dir)}, [{ ...${JSON.stringify(entry(1))}, run_id: '${name}' + n }]);
         console.log('${name}' + n);
         await new Promise(setImmediate);
       }`,
      ],
      { reject: false },
    );
  const doomed = writer('doomed', 1e6);
  doomed.stdout.on('data', (ids) => /doomed[5-9]/.test(ids) && doomed.kill('SIGKILL'));
  const ended = await Promise.all([doomed, ...['a', 'b', 'c'].map((name) => writer(name, 15))]);
  const acknowledged = ended.flatMap(({ stdout }) => stdout.split('\n'));

  expect(acknowledged.length).toBeGreaterThan(50);
  expect(await recordEntries(dir, [])).toEqual([]);
  expect(JSON.parse(textOf(dir)).entries.map(({ run_id }) => run_id)).toEqual(expect.arrayContaining(acknowledged));
});

test('a regression is a snapshot, or a failure after a pass under the same arm and kind of run', () => {
  const entries = [
    entry(1),
    entry(2, UNGRADED),
    entry(3, { ...FAILED, arm: 'other' }),
    entry(4, { ...FAILED, mock: true }),
    entry(5, FAILED),
    entry(6, FAILED),
    entry(7),
    entry(8, { ...FAILED, snapshot_diff: '-x' }),
  ];
  expect(regressionsOf(entries.toReversed())).toMatchObject([
    { run_id: 'r5', kind: 'verdict', previous_run_id: 'r1', diff: null },
    { run_id: 'r8', kind: 'snapshot', previous_run_id: 'r7', diff: '-x' },
  ]);
  expect(runsAffectedBy(entries, 'r1').map((run) => run.run_id)).toEqual(['r1', 'r5']);
});

test('trends cover 30 days, weigh tasks alike, and judge the first run against one before them', () => {
  const b = { task_id: 'b', suite: 's' };
  const entries = [
    entry(0),
    entry(1, FAILED),
    entry(1, b),
    entry(2, { ...b, score: 0.5 }),
    entry(3, UNGRADED),
    entry(4, { mock: true }),
  ];
  const ask = (asked) => armTrends(trendsOf(entries, trendQuery(asked, new Date(Date.UTC(2026, 2, 31)))));

  expect(ask({})).toMatchObject([
    {
      pass_rate: 0.5,
      regression_count: 1,
      scores: [
        { run_id: 'r1', score: 0.5 },
        { run_id: 'r2', score: 0.5 },
      ],
      tasks: [
        { id: 'a', passed: 0, graded: 2 },
        { id: 'b', passed: 4, graded: 4 },
      ],
    },
  ]);
  expect(ask({ suites: ['s'] })).toMatchObject([{ pass_rate: 1, regression_count: 0 }]);
  expect(ask({ tasks: ['a'] })).toMatchObject([{ pass_rate: 0, regression_count: 1 }]);
  expect(ask({ mock: true })).toMatchObject([{ scores: [{ run_id: 'r4' }] }]);
  expect(ask({ suites: ['s'], tasks: ['a'] })).toEqual([]);
});

test('a verdict that missing trials could change is no regression, and none is measured against it', () => {
  const open = { provisional: true, graded: 1 };
  const entries = [entry(1), entry(2, { ...FAILED, ...open }), entry(3, FAILED), entry(4, open), entry(5, FAILED)];
  expect(regressionsOf(entries)).toMatchObject([{ run_id: 'r3', previous_run_id: 'r1' }]);
  expect(runsAffectedBy(entries, 'r1').map((run) => run.run_id)).toEqual(['r1', 'r3']);
});

test('an arm whose trials mostly broke is not ranked in the trends', () => {
  const ask = (entries) => armTrends(trendsOf(entries, trendQuery({ since: '' })))[0];
  expect(ask([entry(1), entry(2, UNGRADED)])).toMatchObject({ ranked: true });
  expect(ask([entry(1), entry(2, UNGRADED), entry(3, UNGRADED)])).toMatchObject({
    pass_rate: 1,
    ranked: false,
    graded_trials: 2,
    total_trials: 6,
  });
});
