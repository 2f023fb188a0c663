import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readExperimentsWith } from '@bench/report';
import { entriesOfRun, recordEntries } from '@bench/report/history';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { task } from '../../cli/test/stored-run.js';
import { reportDocument } from '../src/document.js';
import { writeHtmlReport } from '../src/index.js';
import { packEvidence } from '../src/packs.js';
import { resultsOf } from '../src/results.js';
import { RunNames, readShownRow } from '../src/trials.js';
import { cell, part, rowsOf, sharedBrowser, soon } from './pages.js';
import { HOSTILE, seedTrial, storeRun } from './stored-run.js';

const GRID = {
  'api-auth': { bare: 'FFF', skilled: 'PPP' },
  'api-cache': { bare: 'PEF', skilled: 'PPP' },
  'api-retry': { bare: 'PPP', skilled: 'PPP' },
  'docs-guide': { bare: 'CFF', skilled: 'PAP' },
  'docs-index': { bare: 'HFF', skilled: 'PPS' },
};

const openPage = await sharedBrowser();
const visit = (file, context) => openPage(pathToFileURL(file).href, context);

/** The report of a run that follows one in which everything passed. */
async function open({ grid = GRID, run = {}, source = {}, ...context } = {}) {
  const [seed, dir] = [await seedTrial(), project()];
  const passing = Object.fromEntries(Object.keys(GRID).map((task) => [task, { bare: 'P', skilled: 'P' }]));
  const earlier = storeRun(seed, dir, 'r1', passing, {
    started_at: new Date(Date.now() - 5 * 86_400_000).toISOString(),
  });
  const runDir = storeRun(seed, dir, 'r2', grid, { cost: { bare: 0.25, skilled: 0.4 }, ...run });
  const historyDir = join(dir, 'history');
  await recordEntries(historyDir, [earlier, runDir].flatMap(entriesOfRun));
  if (source.about === 'history') writeFileSync(join(historyDir, '2020-01.json'), '{');
  const file = join(dir, 'report.html');
  await writeHtmlReport({ runDirs: [runDir], historyDir, resultsDir: dir, about: 'run', mock: false, ...source }, file);
  return visit(file, context);
}

test('it leads with the verdict, its cost and its caveats', async () => {
  const matrix = { factors: [{ key: 'skills', levels: ['off', 'on'] }], cells: { bare: ['off'], skilled: ['on'] } };
  const { page } = await open({ run: { matrix } });
  const [effect] = await rowsOf(page, 'Effect of each factor');
  expect(effect.slice(0, 4)).toEqual(['off → on skills', '', '30.0% → 93.3%', '+63.3']);
  const verdict = await part(page, 'Verdict').innerText();
  expect(verdict).toMatch(/^The data cannot tell skilled from bare\./);
  expect(verdict).toContain('skilled costs $0.4286 per solved task; bare costs $0.9375 per solved task.');
  expect(verdict).toContain('left out of the rate: bare 1 (its rate is 26.7% if they are failures)');
  expect(verdict).toContain('Contaminated passes, counted as not passed: bare 1.');
  expect(verdict).toContain('Healed trials, counted as not passed: bare 1.');
  expect(verdict).toContain('manual audit decided: skilled 1.');
  expect((await rowsOf(page, 'Arms')).map((row) => row.slice(0, 2))).toEqual([
    ['skilled m', '93.3%'],
    ['bare m', '30.0%'],
  ]);
  expect(await page.getByRole('img', { name: 'Cost against pass rate' }).locator('circle').count()).toBe(2);
  expect((await rowsOf(page, 'Pass rate by suite')).map((row) => row.map((text) => text.split(' ')[0]))).toEqual([
    ['api', '100.0%', '50.0%'],
    ['docs', '83.3%', '0.0%'],
  ]);
  expect(await rowsOf(page, 'Totals')).toContainEqual(['Cost', '$6.00', '$3.75']);
  expect(await page.getByText('Scripted model.').count()).toBe(0);
});

test('an arm with few graded trials is shown last, and is neither drawn nor compared', async () => {
  const { page } = await open({ grid: { 'api-auth': { bare: 'PFF', skilled: 'PEE', idle: 'EEE' } } });
  const verdict = await part(page, 'Verdict').innerText();
  expect(verdict).toMatch(/^bare passes 33\.3% of the time on 1 task\./);
  expect(verdict).not.toMatch(/solved nothing|none solved/);
  expect((await rowsOf(page, 'Arms')).map((row) => row[1])).toEqual(['33.3%', '100.0% (not ranked)', 'not graded']);
  expect(await page.getByRole('img', { name: 'Pass rate, with its 95% interval' }).locator('circle').count()).toBe(1);
  expect(await part(page, 'Head to head').count()).toBe(0);
});

test('a scripted run is marked, and an unknown cost is not drawn as zero', async () => {
  const { page } = await open({ run: { mock: true, cost: { bare: 0.25 } }, source: { mock: true } });
  expect(await page.getByRole('note').innerText()).toContain('Scripted model.');
  expect(await part(page, 'Verdict').innerText()).toContain('Not drawn, since the full cost is unknown: skilled.');
  expect(await page.getByRole('img', { name: 'Cost against pass rate' }).locator('circle').count()).toBe(1);
  expect(await part(page, 'History').innerText()).toContain('1 scripted run and');
});

test('filters narrow the grid', async () => {
  const { page } = await open();
  const tasks = async () => (await rowsOf(page, 'Tasks by arm')).map(([task]) => task.split(' ')[0]);
  const expected = {
    Errors: ['api-cache'],
    Contaminated: ['docs-guide'],
    Healed: ['docs-index'],
    Audited: ['docs-guide'],
    Flaky: ['api-cache', 'docs-index'],
    'Arms disagree': ['api-auth', 'api-cache', 'docs-guide', 'docs-index'],
  };
  for (const [filter, ids] of Object.entries(expected)) {
    await page.getByLabel('Show').selectOption(filter);
    await soon(tasks).toEqual(ids);
  }
  await page.getByLabel('Suite', { exact: true }).selectOption('api');
  await soon(tasks).toEqual(['api-auth', 'api-cache']);
  await page.getByLabel('Find a task', { exact: true }).fill(' AUTH');
  await soon(tasks).toEqual(['api-auth']);
});

test('a long grid comes in pages, and is searched whole', async () => {
  const { page } = await open({
    grid: Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`t-${n}`, { bare: 'P' }])),
  });
  expect(await rowsOf(page, 'Tasks by arm')).toHaveLength(50);
  await page.getByLabel('Find a task', { exact: true }).fill('t-59');
  await soon(() => rowsOf(page, 'Tasks by arm')).toHaveLength(1);
  await page.getByLabel('Find a task', { exact: true }).fill('');
  await cell(page, 'Show more (10 left)').click();
  await soon(() => rowsOf(page, 'Tasks by arm')).toHaveLength(60);
});

const opened = (page) => page.locator('article h3').allInnerTexts();

test('a cell opens on why it failed, and a second trial opens beside it', async () => {
  const { page } = await open();
  await cell(page, 'api-auth, bare: 3 failed').click();
  const failed = page.getByRole('article', { name: 'bare, trial 1' });
  await failed.getByText('command failed: 2 tests failed').waitFor();
  expect(await part(failed, 'Transcript').textContent()).toContain('Bash');
  expect(await part(failed, 'Diff').textContent()).toContain('+++ b/page.html');
  await page.getByLabel('Beside').selectOption('skilled, trial 2: passed');
  const passed = page.getByRole('article', { name: 'skilled, trial 2' });
  expect(await part(passed, 'Evaluators').innerText()).toMatch(/answer_contains\s+passed/);
  const [left, right] = [await failed.boundingBox(), await passed.boundingBox()];
  expect(right.y).toBe(left.y);
  expect(right.x).toBeGreaterThan(left.x + left.width);

  await cell(page, 'Close').click();
  await part(page, 'Head to head').getByRole('link', { name: 'api-cache' }).click();
  await soon(() => opened(page)).toEqual(['skilled, trial 1', 'bare, trial 3']);
});

test('a filter and a pair survive a reload, and Back closes the trial', async () => {
  const { page } = await open({ grid: { 'api-auth': { bare: 'FXP', skilled: 'PPP' }, 'api-cache': { bare: 'F' } } });
  await page.getByLabel('Show').selectOption('Contaminated');
  await cell(page, 'api-auth, bare').click();
  await page.getByLabel('Beside').selectOption('skilled, trial 3: passed');
  await page.reload();
  await soon(() => opened(page)).toEqual(['bare, trial 2', 'skilled, trial 3']);
  const link = await openPage(page.url());
  for (const one of [page, link.page]) {
    await one.getByText('Forbidden read:').waitFor();
    await one.goBack();
    await soon(() => opened(one)).toEqual([]);
    expect((await rowsOf(one, 'Tasks by arm')).map(([task]) => task)).toEqual(['api-auth api']);
  }
});

test('a cause leads to its tasks, and to a trial of each arm', async () => {
  const { page } = await open();
  const row = page.getByRole('table', { name: 'Causes' }).getByRole('row', { name: 'provider_error' });
  await row.getByRole('link', { name: '1 task' }).click();
  await soon(() => rowsOf(page, 'Tasks by arm')).toHaveLength(1);
  await row.getByRole('link', { name: '1 trial of bare' }).click();
  await soon(() => opened(page)).toEqual(['bare, trial 2']);
});

test('the keyboard reaches a cell, opens it, scrolls it and comes back', async () => {
  const { page } = await open({ viewport: { width: 900, height: 400 } });
  const focused = () => page.evaluate(() => document.activeElement.getAttribute('aria-label'));
  await page.getByLabel('Cause', { exact: true }).focus();
  for (const key of ['Tab', 'ArrowDown', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  expect(await focused()).toBe('api-cache, bare: 1 passed, 1 failed, 1 error');
  await page.keyboard.press('Enter');
  await part(page, 'Final answer').waitFor();
  for (const key of ['ArrowDown', 'PageDown']) await page.keyboard.press(key);
  await soon(() => part(page, 'Trials').evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(100);
  expect(await opened(page)).toEqual(['bare, trial 3']);
  await page.keyboard.press('Escape');
  await soon(focused).toMatch(/^api-cache, bare/);
  await page.keyboard.press('Tab');
  expect(await focused()).toBe('Pass rate by suite, table');
});

test('it fits a phone, and follows the dark setting until told otherwise', async () => {
  const { page } = await open({ viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
  const overflow = (selector) =>
    page.locator(selector).evaluate((element) => element.scrollWidth - element.clientWidth);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await overflow('html')).toBe(0);
  expect(await background()).toBe('rgb(14, 17, 22)');
  await page.getByLabel('Theme').selectOption('light');
  await soon(background).toBe('rgb(246, 247, 249)');
  await cell(page, 'docs-guide, bare').click();
  await page.getByLabel('Beside').selectOption('skilled, trial 2: passed');
  await page.getByText('Manual audit:').waitFor();
  expect(await overflow('dialog')).toBe(0);
});

test("an agent's text stays text, and the page can reach nothing", async () => {
  const { page, trouble } = await open({ run: { experiment: HOSTILE, model: HOSTILE } });
  expect(await page.locator('h1').textContent()).toContain(HOSTILE);
  await cell(page, 'docs-guide, bare').click();
  await page.getByLabel('Trial', { exact: true }).selectOption('bare, trial 1: contaminated pass');
  await page.getByLabel('Beside').selectOption('skilled, trial 2: passed');
  const [contaminated, audited] = ['bare, trial 1', 'skilled, trial 2'].map((name) =>
    page.getByRole('article', { name }),
  );
  expect(await part(contaminated, 'Final answer').locator('pre').textContent()).toBe(`red \ufffd ${HOSTILE} done`);
  for (const name of ['Transcript', 'Diff', 'Audit'])
    expect(await part(contaminated, name).textContent()).toContain(HOSTILE);
  expect(await part(audited, 'Evaluators').textContent()).toContain(HOSTILE);
  expect(await audited.locator('.notice').first().textContent()).toContain(HOSTILE.trim());
  expect(await page.evaluate(() => [window.hacked, document.images.length])).toEqual([undefined, 0]);
  expect(trouble).toEqual([]);

  // An address that needs no network, so only the policy can refuse it.
  expect(
    await page.evaluate(() =>
      fetch('data:,x').then(
        () => 'allowed',
        () => 'refused',
      ),
    ),
  ).toBe('refused');
  await soon(() => trouble.join()).toContain('Content Security Policy');
  page.removeAllListeners('console');
  trouble.length = 0;
});

test('the history shows trends, regressions with their diffs, and a damaged file', async () => {
  const { page } = await open({ source: { about: 'history', runDirs: [] } });
  const history = await part(page, 'History').innerText();
  expect(history).toMatch(/^The newest run has 5 regressions\./);
  expect(history).toContain('2020-01.json');
  expect((await rowsOf(page, 'Pass rate over time')).map((row) => row.map((text) => text.split(' ')[0]))).toEqual([
    ['skilled', '95.0%', '95.0%', '100.0%', '87.5%', '1'],
    ['bare', '48.3%', '48.3%', '63.9%', '25.0%', '4'],
  ]);
  expect(await page.getByRole('img', { name: 'docs-index' }).locator('circle').count()).toBe(4);
  expect(await rowsOf(page, 'Regressions')).toContainEqual(
    expect.arrayContaining(['api-auth', 'bare', expect.stringMatching(/^r2 /), 'Failed, after passing in run r1']),
  );
  await part(page, 'Regressions').getByRole('link', { name: 'api-auth' }).click();
  await soon(() => opened(page)).toEqual(['bare (regressed), trial 1']);
  await page.goBack();
  await page.getByText('Its snapshot changed').click();
  expect(await page.locator('.diff .bad').innerText()).toBe('--- old line');
  expect(await page.locator('.diff .good').textContent()).toContain(HOSTILE);
});

test('an empty history says so', async () => {
  const { page } = await open({ source: { about: 'history', runDirs: [], mock: true } });
  expect(await part(page, 'History').innerText()).toMatch(/^The history holds no scripted run yet\./);
});

test('a page without room for evidence says so, and still counts every trial', async () => {
  const dir = project();
  const [runDir, names] = [storeRun(await seedTrial(), dir, 'r', { a: { x: 'PPF' } }), new RunNames()];
  const results = resultsOf(readExperimentsWith(readShownRow, [runDir]), names);
  const data = { title: 't', about: 'run', results, history: null };
  const { packed, packs } = await packEvidence(data, names, 0);
  writeFileSync(join(dir, 'report.html'), reportDocument({ ...data, packed }, packs));
  const { page } = await visit(join(dir, 'report.html'));
  expect(await part(page, 'Tasks').innerText()).toContain('leaves out the transcript, diff and details of 3 trials');
  await cell(page, 'a, x: 2 passed, 1 failed').click();
  expect(await page.getByRole('article').innerText()).toMatch(/Its details were left out.*r\/trials\/a\/x\/3/s);
});

test('the command line writes the page of a run, and that of the whole history', async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes') });
  const run = ['run', '.', '--trials', '1'];
  expect(await bench([...run, '--output', 'first.html'], { cwd })).toMatchObject({ exitCode: 0 });
  const { page: first } = await visit(join(cwd, 'first.html'));
  expect(await first.locator('h2').first().innerText()).toBe('default passes 100.0% of the time on 1 task.');
  expect(await part(first, 'History').innerText()).toContain('1 run and 0 regressions');

  writeFileSync(join(cwd, 'a.task.yaml'), JSON.stringify(task('a', 'echo no')));
  expect(await bench(run, { cwd })).toMatchObject({ exitCode: 1 });
  expect((await bench(['report'], { cwd })).stderr).toContain('Report: .bench/results/report.html');
  const { page } = await visit(join(cwd, '.bench/results/report.html'));
  expect(await page.locator('h2').first().innerText()).toBe('The newest run has 1 regression.');
  expect(await page.getByRole('img', { name: 'Mean score of each run' }).locator('circle').count()).toBe(2);
  await cell(page, 'a, default: 1 failed').click();
  expect((await part(page, 'Final answer').locator('pre').innerText()).trim()).toBe('no');
});
