import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { exitCodeOf } from '../../../cli/src/terminal/exit-codes.js';
import { formatRuns } from '../../src/formats/index.js';
import { summarize } from '../../src/summary.js';
import { elementsOf } from './xml.js';

/** A run of one arm, from each task's outcomes. `null` is a trial that did not run. */
function runOf(tasks, { said = 'why', needed = 1, ...more } = {}) {
  const rows = Object.entries(tasks).flatMap(([task_id, outcomes]) =>
    outcomes.flatMap((outcome, index) => (outcome ? rowOf(task_id, index + 1, outcome) : [])),
  );
  const run = {
    run_id: 'run-1',
    experiment: null,
    mock: false,
    interrupted: false,
    halted: null,
    trials: Object.values(tasks)[0].length,
    arms: [{ id: 'a' }],
    tasks: Object.keys(tasks).map((id) => ({ id, suite: said.slice(0, 40), min_pass_rate: needed })),
    ...more,
  };
  const trials = rows.map((row) => ({ ...row, model: said, reason: said, details: `+${said}`, trial_dir: 'dir' }));
  const summary = summarize({ run, runDir: 'dir', rows });
  return {
    ...summary,
    run_ids: [run.run_id],
    started_at: '2026-01-02T03:04:05.678Z',
    planned_trials: run.trials,
    running_trials: [],
    trials,
  };
}

function rowOf(task_id, trial, counts_as) {
  const verdicts = {
    contaminated: { outcome: 'passed', validity: 'contaminated' },
    healed: { outcome: 'failed', repair: 'clean' },
    invalid: { outcome: 'passed', audit: { official_outcome: 'invalid' } },
  };
  const usage = { duration_ms: 1500, tokens: null, cost_usd: null, usage_complete: true };
  const judged = { outcome: counts_as, validity: 'clean', audit: null, repair: null, ...verdicts[counts_as] };
  return { task_id, arm: 'a', trial, counts_as, ...usage, ...judged };
}

const PIECES = [
  ...['\0', '\b', '\x1b[31m', '\ud800', '\udc00', '\uffff', '\ufffe', '\r', '\n', '\n\n', '\t', ' ', '😀', 'a'],
  ...['&nbsp;', '&#0;', '&', '<', ']]>', '"', '</details>', '<img src=x>', '`', '```', '|', '\\', '[a](b)', '# '],
  ...['=1+1', '+', '-', '@all', ';', ',', '＝'],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1 }).map((pieces) => pieces.join(''));
const failing = (said) => runOf({ t: ['failed'] }, { said, halted: { reason: 'budget', message: said } });
const markdown = new MarkdownIt({ html: true, linkify: true });

test('JUnit has an error or a failure exactly when the exit code does', async () => {
  const standings = ['passed', 'failed', 'timeout', 'healed', 'contaminated', 'invalid', 'error', 'cancelled', null];
  for (const needed of [0.5, 1]) {
    for (const outcomes of standings.flatMap((one) => standings.map((other) => [one, other]))) {
      const run = runOf({ t: outcomes }, { needed });
      const xml = await formatRuns([run], 'junit');
      const code = exitCodeOf(run);
      expect(elementsOf(xml, 'testcase')[0].children[0].name).toBe(['system-out', 'failure', 'error'][code]);
      const totals = { tests: '1', failures: code === 1 ? '1' : '0', errors: code === 2 ? '1' : '0' };
      for (const name of ['testsuites', 'testsuite']) expect(elementsOf(xml, name)[0].attributes).toMatchObject(totals);
    }
  }
});

test('JUnit keeps what XML can hold of any text', async () => {
  const xml = await formatRuns([failing('\x1b[31m<a b="&nbsp;&amp;&#0;">]]>\0 😀\ud800')], 'junit');
  const kept = '<a b="&nbsp;&amp;&#0;">]]> 😀\ufffd';
  const [failure] = elementsOf(xml, 'failure');
  expect(failure.attributes.message).toBe(`0 of 1 passed, under the 100.0% needed: ${kept}`);
  expect(failure.text).toContain(`Trial 1, failed: ${kept}`);
  await fc.assert(
    fc.asyncProperty(hostile, async (said) => {
      const written = await formatRuns([failing(said)], 'junit');
      expect(written).not.toMatch(/\p{Surrogate}/u);
      expect(elementsOf(written, 'failure')).toHaveLength(1);
    }),
  );
});

test('no CSV cell starts a formula, also where a semicolon ends a cell', async () => {
  const [row] = parse(await formatRuns([failing(' =SUM(1,"2");@x')], 'csv'), { columns: true });
  expect(row).toMatchObject({ reason: `'=SUM(1,"2");'@x`, mock: 'false', duration_ms: '1500', cost_usd: '' });
  await fc.assert(
    fc.asyncProperty(hostile, async (said) => {
      const rows = parse(await formatRuns([failing(said)], 'csv'));
      expect(rows).toHaveLength(2);
      for (const cell of rows[1]) expect(cell).not.toMatch(/^\s*[=+\-@＝]|;\s*[=+\-@]/);
    }),
  );
});

test("an agent's text changes nothing in Markdown but what its code spans and blocks hold", async () => {
  const outsideCode = async (said) =>
    markdown.render(await formatRuns([failing(said)], 'markdown')).replace(/<code[^>]*>[^<]*<\/code>/g, 'CODE');
  const plain = await outsideCode('plain');
  expect(plain).toContain('<pre>CODE</pre>');
  await fc.assert(fc.asyncProperty(hostile, async (said) => void expect(await outsideCode(said)).toBe(plain)));
});

test('Markdown gives the rate with its interval, and counts what the rate leaves out', async () => {
  const tasks = Array.from({ length: 21 }, (_, n) => [`t${n}`, [n < 17 ? 'passed' : n < 20 ? 'failed' : 'error']]);
  const html = markdown.render(await formatRuns([runOf(Object.fromEntries(tasks))], 'markdown'));
  const cells = [...html.matchAll(/<td[^>]*>(?:<\w+>)?([^<]*)/g)].map(([, cell]) => cell);
  expect(cells).toEqual(['a', '85.0%', '64.0% – 94.8%', '17', '3', '1', 'unknown']);
  expect(html).toContain('<h2>bench: 17 passed, 3 failed, 1 not measured in full</h2>');
  expect(html).toContain('left out of the rates: 1');
});

test('Markdown of a large failed run fits a GitHub comment, and says what it left out', async () => {
  const tasks = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`t${n}`, ['failed']]));
  const text = await formatRuns([runOf(tasks, { said: 'x'.repeat(5000) })], 'markdown');
  expect(text.length).toBeLessThan(65_536);
  expect(text).toContain(`${1000 - text.match(/\*\*Failed\*\*/g).length} more and all details are left out`);
});

test('every format tells runs apart, and marks the scripted one alone', async () => {
  const runs = [
    runOf({ t: ['failed'] }, { said: '\ud800' }),
    runOf({ t: ['passed'] }, { run_id: 'run-2', mock: true }),
  ];
  const suites = elementsOf(await formatRuns(runs, 'junit'), 'testsuite');
  expect(suites.map((suite) => suite.attributes.name)).toEqual(['a run-1', 'a run-2 (scripted)']);
  const rows = parse(await formatRuns(runs, 'csv'), { columns: true });
  expect(rows.map((row) => `${row.run_id} ${row.mock}`)).toEqual(['run-1 false', 'run-2 true']);
  expect(JSON.parse(await formatRuns(runs, 'json')).runs).toMatchObject([
    { mock: false, trials: [{ reason: '\ufffd' }] },
    { mock: true },
  ]);
  const sections = (await formatRuns(runs, 'markdown')).split(/^## /m).slice(1);
  expect(sections.map((section) => section.includes('scripted'))).toEqual([false, true]);
});

test('an arm that was mostly not graded is marked, and a run that graded nothing has no tally', async () => {
  const patchy = [runOf({ t: ['passed', 'error', null] })];
  expect(await formatRuns(patchy, 'markdown')).toMatch(/100\.0% \(not ranked\).*only 1 of its 3 trials was graded/s);
  const properties = elementsOf(await formatRuns(patchy, 'junit'), 'property').map(({ attributes }) => attributes);
  expect(properties).toContainEqual({ name: 'ranked', value: 'false' });
  expect(await formatRuns([runOf({ t: ['error'] })], 'markdown')).toMatch(/^## bench: no trial was graded\n/);
});
