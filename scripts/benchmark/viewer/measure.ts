// Measures the viewer and the static page in Chromium. main.ts starts it.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { grouped } from '@bench/core/figures';
import { removeFolder } from '@bench/core/system';
import { markdownTable } from 'markdown-table';
import type { Page } from 'playwright-core';
import { launchChromium } from '../../../packages/html-report/test/browser.js';
import { runPi, STEPS, startBench, storeLargeRun, storeLongTrial, TRIAL_COUNT } from './runs.js';

const ROUNDS = 5;
const LIVE_EVENTS = 10;
/** About 1,000 characters of output. */
const COMMAND = 'seq -f "line %g of the output of the command" 27';

const cwd = mkdtempSync(join(tmpdir(), 'bench-benchmark-'));
process.once('exit', () => removeFolder(cwd));
const browser = await launchChromium();
/** The page's policy would refuse the scripts that watch it. */
const newPage = (): Promise<Page> => browser.newPage({ bypassCSP: true });

/** Milliseconds from the start of `act` until a frame with that element is on the screen. */
async function untilDrawn(page: Page, act: () => Promise<unknown>, selector: string): Promise<number> {
  const start = performance.now();
  await act();
  await page.waitForFunction(`document.querySelector(${JSON.stringify(selector)})`);
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
  return performance.now() - start;
}

/** Gives `work` a new page and a new viewer of that folder. */
async function withViewer<Result>(
  results: string,
  work: (page: Page, url: string) => Promise<Result>,
): Promise<Result> {
  const viewer = startBench(cwd, ['view', results]);
  const page = await newPage();
  try {
    const [address] = await once(viewer.stdout, 'data');
    return await work(page, String(address).replace(/[#\n].*/s, ''));
  } finally {
    await page.close();
    viewer.kill('SIGINT');
    await viewer;
  }
}

/** Each command prints the time as it ends, and the page notes how much later it shows that. */
async function liveDelays(page: Page, url: string): Promise<number[]> {
  const commands = ['sleep 3', ...Array(LIVE_EVENTS).fill('sleep 0.7; date +printed=%s%3N')];
  const run = runPi(cwd, commands, 'Done', 'live');
  while (readdirSync(join(cwd, 'live')).length === 0) await sleep(50);
  const [name] = readdirSync(join(cwd, 'live'));
  await page.goto(`${url}#run=${name}&trial=${name}/sample/default/1`);
  await page.evaluate(`window.delays = new Map();
    new MutationObserver(() => {
      for (const [, time] of document.body.textContent.matchAll(/printed=(\\d{13})/g))
        if (!delays.has(time)) delays.set(time, Date.now() - time);
    }).observe(document.body, { childList: true, subtree: true });`);
  await run;
  await page.waitForFunction(`delays.size === ${LIVE_EVENTS}`);
  return page.evaluate<number[]>('[...delays.values()]');
}

const passed = await runPi(cwd, [COMMAND], 'Done', 'passed');
await storeLargeRun(passed, await runPi(cwd, [COMMAND], 'Absent', 'failed'), join(cwd, 'results/large'));
await storeLongTrial(passed, join(cwd, 'results/long'));
const file = join(cwd, 'report.html');
const writing = await startBench(cwd, ['report', 'results/large', '--output', file]);

const times: Record<'run' | 'other' | 'transcript' | 'lastStep' | 'page', number[]> = {
  run: [],
  other: [],
  transcript: [],
  lastStep: [],
  page: [],
};
const openLarge = (page: Page, url: string): Promise<number> =>
  untilDrawn(page, () => page.goto(`${url}#run=large`, { waitUntil: 'commit' }), '.cell');
for (let round = 0; round < ROUNDS; round++) {
  times.run.push(await withViewer('results/large', openLarge));
  times.other.push(await withViewer('results/long', openLarge));
  await withViewer('results/long', async (page, url) => {
    await untilDrawn(page, () => page.goto(`${url}#run=long`), '.cell');
    const first = await untilDrawn(page, () => page.evaluate('document.querySelector(".cell").click()'), '.call');
    times.transcript.push(first);
    times.lastStep.push(first + (await untilDrawn(page, async () => {}, `.turn:nth-child(${STEPS + 1})`)));
  });
  const page = await newPage();
  times.page.push(await untilDrawn(page, () => page.goto(pathToFileURL(file).href, { waitUntil: 'commit' }), '.cell'));
  await page.close();
}
mkdirSync(join(cwd, 'live'));
const delays = await withViewer('live', liveDelays);
await browser.close();

const seconds = (ms = Number.NaN): string => `${(ms / 1000).toFixed(2)} s`;
function row(measure: string, samples: number[], targetMs?: number): string[] {
  const sorted = samples.toSorted((a, b) => a - b);
  const median = sorted[sorted.length >> 1] ?? Number.NaN;
  const range = sorted.length > 1 ? `${seconds(sorted[0])} to ${seconds(sorted.at(-1))}` : '';
  const [target, verdict] = targetMs ? [`${targetMs / 1000} s`, median <= targetMs ? 'met' : 'missed'] : ['', ''];
  return [measure, target, seconds(median), range, verdict];
}
console.log(
  `\n${markdownTable([
    [`in Chromium ${browser.version()}`, 'target', 'median', 'range', 'verdict'],
    row(`the viewer shows a run of ${grouped(TRIAL_COUNT)} trials`, times.run, 1000),
    row('the same, when it was started for another run', times.other),
    row(`it opens a transcript of ${grouped(STEPS)} steps`, times.transcript, 500),
    row('and has drawn its last step', times.lastStep),
    row('it shows a new event', delays, 1000),
    row('the static page of that run is drawn', times.page),
    row(`writing that page, of ${Math.round(statSync(file).size / 2 ** 20)} MiB`, [writing.durationMs]),
  ])}`,
);
