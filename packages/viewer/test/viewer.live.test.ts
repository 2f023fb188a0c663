import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { eventsAgent, trial } from '../../../test/support/trial.js';
import { benchJson } from '../../cli/test/stored-run.js';
import { cell, part, rowsOf, sharedBrowser, soon } from '../../html-report/test/pages.js';
import { HOSTILE, seedTrial, storeRun } from '../../html-report/test/stored-run.js';
import { startViewer } from '../src/index.js';
import { gatedRun } from './gated-run.js';

const openPage = await sharedBrowser();

async function view(resultsDir, address = '') {
  const viewer = await startViewer({ resultsDir, historyDir: join(resultsDir, 'none'), port: 0 });
  onTestFinished(() => viewer.close());
  return (await openPage(viewer.url + address)).page;
}

test('a run appears, and is followed to its end, down to the transcript of a running trial', async () => {
  const cwd = project();
  const page = await view(join(cwd, 'results'));
  await page.getByText('There is no run yet.').waitFor();
  const { running, open } = await gatedRun(cwd);
  await soon(async () => (await rowsOf(page, 'Runs'))[0]?.slice(1, 4)).toEqual([
    'running',
    '0 of 2, 1 running',
    '$1.00',
  ]);
  await page.getByRole('table').getByRole('link').click();
  await cell(page, 'a, default: 1 running, 1 waiting').click();
  const opened = page.getByRole('article');
  await soon(() => part(opened, 'Transcript').innerText()).toMatch(/\$1\.00\s+sh make test running/);

  open(1);
  await opened.getByText('all is well').waitFor();
  await opened.getByText('✓ Passed').waitFor();
  await part(opened, 'Evaluators').waitFor();
  await page.goBack();
  await soon(() => part(page, 'Progress').innerText()).toMatch(
    /1 of 2, 1 running, about .* left\s+Spent so far: \$2\.00/,
  );

  open(2);
  await cell(page, 'a, default: 2 passed').waitFor();
  await part(page, 'Progress').waitFor({ state: 'detached' });
  expect((await running).exitCode).toBe(0);
});

test("the command's link opens a trial of Pi, with its edit, its refused host and what was sent", async () => {
  const mock = [
    { tool: 'Edit', input: { path: 'sum.js', old: 'a - b', new: 'a + b' } },
    { tool: 'Bash', input: { command: 'curl -s http://refused.invalid' } },
    { say: 'Done.' },
  ];
  const cwd = project({
    'a.task.yaml': {
      id: 'a',
      prompt: 'Fix the sum.',
      agent: { harness: 'pi' },
      workspace: { files: { 'sum.js': 'a - b\n' } },
      mock,
      evaluation: [{ name: 'answer_contains', params: { text: 'Done' } }],
    },
  });
  const { runDir } = await benchJson(['run', '.', '--mock-llm', '--trials', '1'], { cwd });
  const viewer = startBench(['view', join(runDir, 'trials/a/default/1')], { cwd });
  onTestFinished(() => void viewer.kill());
  const { page } = await openPage(String((await once(viewer.stdout, 'data'))[0]).trim());
  const [edit, curl] = [1, 2].map((step) => page.locator('.turn', { hasText: `Step ${step}` }));
  await curl.waitFor();
  expect(await edit.locator('.diff span').allTextContents()).toEqual(['-a - b', '+a + b']);
  expect(await edit.locator('.turn-head').textContent()).toContain('100 in, 20 out$0.0002');
  expect(await curl.locator('.notice').textContent()).toBe('Host refused: refused.invalid');
  await cell(curl, 'What was sent').click();
  await soon(() => part(curl, 'Request 2').textContent()).toMatch(/Fix the sum\..*role: tool/s);
  await page.close();
  viewer.kill('SIGINT');
  expect((await viewer).exitCode).toBe(0);
});

test('a search finds the end of 1 MB of output, and opens the trial there', async () => {
  const output = '$(seq -f "test %g passed" 60000 | sed "s/$/\\\\\\\\n/" | tr -d "\\n")FAILED at the very end';
  const seed = await trial({
    agent: eventsAgent(
      [{ type: 'tool_start', id: '1', name: 'sh', input: {}, target: { command: 'make test' } }],
      `printf '{"type": "tool_end", "id": "1", "status": "completed", "output": "%s"}\\n' "${output}"`,
    ),
  });
  const page = await view(dirname(storeRun(seed, project(), 'r', { a: { x: 'F' } })), '#run=r');
  await page.getByLabel('Text to find').fill('failed at THE very');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'a, x, trial 1' }).click();
  await page.reload();
  const whole = page.getByRole('article').locator('pre.whole');
  await soon(async () => (await whole.textContent()).length).toBeGreaterThan(1_000_000);
  expect(await whole.textContent()).toMatch(/^test 1 passed\n.*test 60000 passed\nFAILED at the very end$/s);
  const isInView = (mark) => {
    const { x, y } = mark.getBoundingClientRect();
    return document.elementFromPoint(x + 2, y + 2) === mark;
  };
  await soon(() => whole.locator('mark').evaluate(isInView)).toBe(true);
  await cell(page, 'Fold').click();
  expect(await page.locator('.call pre').last().textContent()).toMatch(
    /^test 1 .{0,200}characters folded.{0,300}very end$/s,
  );
});

test("an agent's markup stays text on each screen, and two runs open on old against new", async () => {
  const [seed, results] = [await seedTrial(), project()];
  storeRun(seed, results, 'first', { a: { x: 'P' } }, { experiment: HOSTILE, started_at: '2026-01-01T00:00:00Z' });
  storeRun(seed, results, '<b>second #&', { a: { x: 'E' }, b: { x: 'F' } });
  storeRun(seed, results, 'third', { a: { x: 'F' } });
  const page = await view(results);
  await soon(() => part(page, 'Runs').textContent()).toContain(HOSTILE);
  await page.getByRole('row', { name: '<b>second' }).getByRole('link').click();
  await soon(() => part(page, 'Causes').textContent()).toContain(HOSTILE.trim());
  await page.getByLabel('Text to find').fill('<script>window');
  await page.keyboard.press('Enter');
  await part(page, 'Search the transcripts').getByRole('link').nth(1).click();
  await soon(() => part(page, 'Transcript').textContent()).toContain(`red \ufffd ${HOSTILE} done`);
  expect(await page.evaluate(() => [window.hacked, document.images.length])).toEqual([undefined, 0]);

  await cell(page, 'Close').click();
  await page.getByRole('link', { name: 'Runs' }).click();
  for (const name of ['third', 'first']) await page.getByLabel(`Compare ${name}`).check();
  await page.getByRole('link', { name: 'Compare the two runs' }).click();
  const chosen = ['Arm', 'Against'].map((name) => page.getByLabel(name, { exact: true }).inputValue());
  expect(await Promise.all(chosen)).toEqual(['x (new)', 'x (old)']);
});
