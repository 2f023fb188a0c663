// Measures the HTML report of 10,000 trials, made of copies of a stored run's. Usage: tsx scripts/measure-report.ts RUN_DIR
import { randomBytes } from 'node:crypto';
import { appendFileSync, cpSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readResult, readRows, readRunRecord, trialDirOf } from '@bench/core/records';
import { entriesOfRun, recordEntries } from '@bench/report/history';
import { execa } from 'execa';
import { launchChromium } from '../packages/html-report/test/browser.js';

const [TASKS, ARMS, TRIALS] = [500, 4, 5];
const ROUNDS = 5;

const numbered = (name: string, count: number): string[] => Array.from({ length: count }, (_, n) => `${name}-${n}`);

/** Text that does not compress, so that the evidence fills all the room that a page gives it. */
const noise = (): string =>
  `${JSON.stringify({ type: 'text', at_ms: 0, text: randomBytes(750).toString('base64') })}\n`;

function storeCopies(source: string, runDir: string): void {
  const run = readRunRecord(source);
  const samples = readRows(source, run).rows.map((row) => trialDirOf(source, row));
  const tasks = numbered('task', TASKS).map((id, n) => ({ ...run.tasks[0], id, suite: `suite-${n % 10}` }));
  const arms = numbered('arm', ARMS).map((id) => ({ ...run.arms[0], id }));
  let copies = 0;
  for (const { id: task_id } of tasks) {
    for (const { id: arm } of arms) {
      for (let trial = 1; trial <= TRIALS; trial++) {
        const sample = samples[copies++ % samples.length] ?? '';
        const dir = trialDirOf(runDir, { task_id, arm, trial });
        cpSync(sample, dir, { recursive: true });
        writeFileSync(join(dir, 'result.json'), JSON.stringify({ ...readResult(sample), task_id, arm, trial }));
        appendFileSync(join(dir, 'events.jsonl'), noise() + noise());
      }
    }
  }
  writeFileSync(join(runDir, 'run.json'), JSON.stringify({ ...run, tasks, arms, trials: TRIALS, fingerprints: {} }));
}

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function spread(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b).map((time) => time.toFixed(2));
  return `median ${sorted[Math.floor(sorted.length / 2)]} s (${sorted[0]} to ${sorted.at(-1)})`;
}

async function measure(source: string, cwd: string): Promise<void> {
  storeCopies(source, join(cwd, 'run'));
  await recordEntries(join(cwd, 'history'), entriesOfRun(join(cwd, 'run')));
  writeFileSync(join(cwd, 'bench.yaml'), 'history: { dir: history }');
  const file = join(cwd, 'report.html');
  const writing = await seconds(() => execa(resolve('scripts/bench'), ['report', 'run', '--output', file], { cwd }));
  console.log(`${cpus().length} cores, ${cpus()[0]?.model}`);
  console.log(`write: ${writing.toFixed(1)} s, ${(statSync(file).size / 2 ** 20).toFixed(1)} MiB`);

  const opening: number[] = [];
  const loading: number[] = [];
  const drilling: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const browser = await launchChromium();
    const page = await browser.newPage();
    const drawn = async (selector: string): Promise<void> => {
      await page.locator(selector).first().waitFor({ state: 'attached' });
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
    };
    const url = pathToFileURL(file).href;
    const shown = await seconds(() => page.goto(url, { waitUntil: 'commit' }).then(() => drawn('.cell')));
    opening.push(shown);
    loading.push(shown + (await seconds(() => page.waitForLoadState())));
    drilling.push(await seconds(() => page.dispatchEvent('#cell-0-0', 'click').then(() => drawn('.step'))));
    if (round === 0) console.log(...(await page.getByText('To keep this file small').allTextContents()));
    await browser.close();
  }
  console.log(`drawn: ${spread(opening)}\nloaded: ${spread(loading)}\nopen a trial: ${spread(drilling)}`);
  console.log(`load average: ${loadavg()[0]?.toFixed(1)}`);
}

const scratch = mkdtempSync(join(tmpdir(), 'bench-measure-'));
try {
  await measure(process.argv[2] ?? '.', scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
