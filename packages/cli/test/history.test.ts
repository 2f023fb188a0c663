import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readHistory } from '@bench/report/history';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, resultOf, rewrite, stored, task } from './stored-run.js';

const TASK = task('a', 'echo $MODE', { suite: 's' });
const run = (cwd, MODE = 'yes', args = [], env = {}) =>
  benchJson(['run', '--trials', '1', ...args], { cwd, env: { MODE, ...env } });
const entriesIn = (cwd, dir = 'bench-history') => readHistory(join(cwd, dir)).entries;
const trialIn = (runDir) => join(runDir, 'trials/a/default/1');

/** Keeps runs in sink.json. SINK makes it fail or hang. */
const SINK = `
  import { existsSync, readFileSync, writeFileSync } from 'node:fs';
  import { z } from '${new URL('../../core/dist/entries/spi.js', import.meta.url)}';
  import { trendsOf } from '${new URL('../../report/dist/history/index.js', import.meta.url)}';
  const file = new URL('sink.json', import.meta.url);
  const held = () => (existsSync(file) ? JSON.parse(readFileSync(file)) : {});
  export default { name: 'own', spiVersion: 1, historySinks: [{
    name: 'own',
    options: z.strictObject({ login_env: z.string().default('LOGIN') }),
    async write(runs, { options, env }) {
      if (env.SINK === 'down') throw new Error('refused ' + env[options.login_env]);
      if (env.SINK === 'hung') await new Promise(() => setInterval(() => {}, 1000));
      writeFileSync(file, JSON.stringify({ ...held(), ...Object.fromEntries(runs.map((run) => [run.run_id, run])) }));
    },
    trends: async (query) => trendsOf(Object.values(held()).flatMap((run) => run.entries), query),
  }] };`;

const withSink = (history) =>
  project({ 'bench.yaml': { plugins: ['./sink.mjs'], history }, 'sink.mjs': SINK, 'tasks/a.task.yaml': TASK });

test('runs enter the history, trends show them, and an audit or regrade from anywhere replaces their entries', async () => {
  const first = project({ 'bench.yaml': { history: { dir: 'log' } }, 'tasks/a.task.yaml': TASK });
  await run(first);
  const { summary } = await run(first, 'no');
  await run(first, 'no', ['--mock-llm']);
  const cwd = join(project(), 'moved');
  renameSync(first, cwd);
  const runDir = join(cwd, '.bench/results', summary.run_id);

  expect(entriesIn(cwd, 'log')).toMatchObject([
    { task_id: 'a', suite: 's', arm: 'default', verdict: 'passed', score: 1, trials: 1, harness: 'command' },
    { run_id: summary.run_id, verdict: 'failed', score: 0, graded: 1, passed: 0, mock: false },
    { mock: true },
  ]);
  const { stdout } = await bench(['trends', '--suite', 's'], { cwd });
  expect(stdout).toMatch(/default +50\.0% .* 1 +2 +1 +█▁ 1\.00 → 0\.00/);
  expect(stdout).toMatch(/a\/default +1 regression/);
  expect((await benchJson(['trends', '--mock'], { cwd })).arm).toMatchObject({ pass_rate: 0, regression_count: 0 });
  expect((await bench(['trends', '--task', 'A'], { cwd })).stderr).toContain('did you mean "a"?');

  rewrite(cwd, 'tasks/a.task.yaml', { ...TASK, evaluation: [{ name: 'answer_contains', params: { text: 'no' } }] });
  await benchJson(['regrade', runDir]);
  expect(entriesIn(cwd, 'log')).toMatchObject([{}, { verdict: 'passed', regraded: 1 }, {}]);

  const elsewhere = project({ 'bench.yaml': {} });
  await benchJson(['audit', trialIn(runDir), '--official-outcome', 'invalid', '--notes', 'x'], { cwd: elsewhere });
  expect(entriesIn(cwd, 'log')).toMatchObject([
    {},
    { verdict: null, score: null, trials: 1, graded: 0, audited: 1 },
    {},
  ]);
  expect(readdirSync(elsewhere)).toEqual(['bench.yaml']);
});

test('an entry keeps its commit and a bounded snapshot diff, and its own file does not make the next run dirty', async () => {
  const script = 'echo yes; seq -f "$MODE %g" 1000 > out.txt; pwd >> out.txt';
  const cwd = project({
    '.gitignore': '.bench\n',
    'tasks/a/task.yaml': task('a', script, { snapshot: { files: ['out.txt'] } }),
  });
  await run(cwd, 'one');
  rmSync(join(cwd, 'bench-history'), { recursive: true });
  const git = (...args) => execa('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'tasks']]) await git(...args);
  await run(cwd, 'one');
  await run(cwd, 'two');

  const [, entry] = entriesIn(cwd);
  expect(entry).toMatchObject({ verdict: 'failed', commit: (await git('rev-parse', 'HEAD')).stdout, dirty: false });
  expect(entry.snapshot_diff).toMatch(/^- +"one 1",$/m);
  expect(entry.snapshot_diff.length).toBeLessThan(4100);
  expect(JSON.stringify(entry)).not.toContain(cwd);
});

test('a history that cannot be written harms no run, and sync takes in what it lacks and undoes no audit', async () => {
  const results = project();
  const cwd = project({ 'bench.yaml': { results_dir: results }, 'bench-history': 'a file', 'tasks/a.task.yaml': TASK });
  const { exitCode, stderr, runDir, summary } = await run(cwd);
  expect(exitCode).toBe(0);
  expect(stderr).toContain('The history is not up to date');
  await run(project({ 'tasks/a.task.yaml': TASK }), 'yes', ['--results-dir', results]);

  rmSync(join(cwd, 'bench-history'));
  const sync = async (...args) => (await benchJson(['history', 'sync', ...args], { cwd })).summary;
  expect(await sync()).toMatchObject({ taken_in: [summary.run_id], runs: 1, faults: [] });
  expect(await sync()).toMatchObject({ taken_in: [], runs: 1 });

  const copies = project();
  cpSync(runDir, join(copies, 'copy'), { recursive: true });
  await benchJson(['audit', trialIn(runDir), '--task-outcome', 'fail', '--notes', 'x']);
  await sync('--results-dir', copies);
  expect(entriesIn(cwd)).toMatchObject([{ verdict: 'failed', audited: 1 }]);

  const month = `bench-history/${entriesIn(cwd)[0].time.slice(0, 7)}.json`;
  rewrite(cwd, month, '<<<<<<< HEAD\n');
  const named = expect.stringContaining(`${month}:1 has an unresolved merge conflict`);
  expect(await run(cwd)).toMatchObject({ exitCode: 0, stderr: named });
  expect(await benchJson(['trends'], { cwd })).toMatchObject({ exitCode: 2, stderr: named, arm: { pass_rate: 1 } });
  expect(readFileSync(join(cwd, month), 'utf8')).toBe('<<<<<<< HEAD\n');
});

test('a sink gets each run, may be down or hang, catches up, and answers as the files do', async () => {
  const cwd = withSink({ sinks: { own: null }, sink_timeout_seconds: 1 });
  const down = await run(cwd, 'yes', [], { SINK: 'down', LOGIN: 'open-sesame-0123456789' });
  expect(down).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('"own" failed: refused [redacted:LOGIN]'),
  });
  const hung = await run(cwd, 'no', [], { SINK: 'hung' });
  expect(hung).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('"own" gave no answer in 1 s') });
  expect((await bench(['history', 'sync'], { cwd, env: { SINK: 'down' } })).exitCode).toBe(2);
  expect(existsSync(join(cwd, 'sink.json'))).toBe(false);

  expect(await bench(['history', 'sync'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('own: sent 2 runs'),
  });
  const regressions = () => stored(cwd, 'sink.json')[hung.summary.run_id].regressions;
  expect(regressions()).toMatchObject([{ kind: 'verdict', previous_run_id: down.summary.run_id }]);
  const { arm } = await benchJson(['trends', '--from', 'own'], { cwd });
  expect(arm.regression_count).toBe(1);
  expect(arm).toEqual((await benchJson(['trends'], { cwd })).arm);

  await benchJson(['audit', trialIn(down.runDir), '--task-outcome', 'fail', '--notes', 'x']);
  expect(regressions()).toEqual([]);
});

test.each([
  [{ sinks: { own: { login_evn: 'X' } } }, /bench\.yaml:\d+: history\.sinks\.own\.login_evn.*login_env/s],
  [{ sinks: { onw: {} } }, /history\.sinks\.onw: is not a history sink.*did you mean "own"/s],
  [{ dir: '.' }, /history\.dir: holds the whole project/],
])('plan refuses history: %j', async (history, message) => {
  expect(await bench(['plan'], { cwd: withSink(history) })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
});

test('a sandbox hides the history, even within a folder that it shows', async () => {
  const cwd = project({
    'bench.yaml': { history: { dir: 'log' } },
    'README.md': 'yes',
    'log/2020-01.json': 'verdicts',
  });
  const script = `cat ${cwd}/README.md ${cwd}/log/2020-01.json; true`;
  rewrite(cwd, 'a.task.yaml', task('a', script, { sandbox: 'bubblewrap', policy: { root: '.' } }));
  expect(resultOf((await run(cwd)).runDir, 'a').answer).toBe('yes');
});
