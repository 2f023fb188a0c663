import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, PAID, paidTask, refuse, rewrite, SAY_YES, SPEND_A_DOLLAR } from './stored-run.js';

const SCRIPT = `${SPEND_A_DOLLAR}; case "$MODE" in
  broken) ;; dear) ${SPEND_A_DOLLAR}; ${SAY_YES};; error) ${refuse(400)}; exit 1;; *) ${SAY_YES};; esac`;
const taskOf = (id, script = SCRIPT) => ({ ...paidTask(id, script), sandbox: 'none' });

function suite() {
  const cwd = project({
    ...PAID,
    'tasks/a.task.yaml': taskOf('a'),
    'tasks/b.task.yaml': taskOf('b'),
    'tasks/hopeless.task.yaml': taskOf('hopeless', SPEND_A_DOLLAR),
  });
  const run = (MODE, ...args) => bench(['run', ...args], { cwd, env: { MODE } });
  return { cwd, run };
}

test('against the committed history, only a regression is red, and it stays red until it is committed', async () => {
  const { cwd, run } = suite();
  expect(await run('', '--baseline', 'history')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Run once without --baseline'),
  });
  expect((await run('')).exitCode).toBe(1);
  const identity = '-c user.name=bench -c user.email=bench@example.com';
  await execa('sh', ['-c', `git init -q && git add bench-history && git ${identity} commit -qm history`], { cwd });
  const gated = (MODE, ...args) => run(MODE, '--baseline', 'history', ...args);

  expect((await gated('')).exitCode).toBe(0);
  const broken = await gated('broken', '--output', 'comment.md');
  expect(broken.exitCode).toBe(1);
  expect(broken.stdout).toMatch(/The baseline is the committed history.*worse\?\nYes\..* Broke: a, b\./s);
  expect(readFileSync(join(cwd, 'comment.md'), 'utf8')).toMatch(/^## bench: `default` got worse/);
  expect((await gated('broken')).exitCode).toBe(1);
  const later = await bench(['compare', 'history', '.bench/results', '--fail-on-regression', '--format', 'markdown'], {
    cwd,
  });
  expect(later).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('Broke: `a`, `b`.') });

  expect((await gated('error')).exitCode).toBe(2);
  expect((await gated('dear')).exitCode).toBe(0);
  expect(await gated('dear', '--max-cost-increase', '20%')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Yes. A trial cost $1.67, against $1.00.'),
  });
});

test('against a run, what has changed and what is new are named, in trends too', async () => {
  const { cwd, run } = suite();
  const { runDir } = await benchJson(['run', '--trials', '1'], { cwd });
  rewrite(cwd, 'tasks/a.task.yaml', { ...taskOf('a'), prompt: 'Say yes, please.' });
  rewrite(cwd, 'tasks/new.task.yaml', taskOf('new', SPEND_A_DOLLAR));
  const { stdout, exitCode } = await run('', '--trials', '1', '--baseline', runDir, '--model', 'other');
  expect(exitCode).toBe(0);
  expect(stdout).toContain('so they are not gated: new/default.');
  expect(stdout).toContain('the model changed (priced → other) for a, b, hopeless.');
  expect(stdout).toContain('may explain a difference: a (prompt).');

  expect((await benchJson(['trends'], { cwd })).summary.changes).toMatchObject([
    { what: 'model', detail: 'priced → other', tasks: ['a', 'b', 'hopeless'] },
    { what: 'task', detail: 'prompt', tasks: ['a'] },
  ]);
  expect((await run('', '--baseline', runDir, '--mock-llm')).stderr).toContain('used a real model');
});

test('plan estimates from earlier real trials alone, and gives the ceiling', async () => {
  const { cwd, run } = suite();
  await run('', '--mock-llm', '--trials', '1');
  const unknown = await bench(['plan'], { cwd });
  expect(unknown.stdout).toMatch(/cost +unknown\n/);
  expect(unknown.stdout).toContain('--task a --task b --task hopeless --trials 1');

  await run('dear', '--task', 'a', '--trials', '1');
  const { estimate } = (await benchJson(['plan', '-D', 'limits.max_usd=5'], { cwd })).summary;
  expect(estimate).toMatchObject({ cost_usd: { expected: 18 }, ceiling: { cost_usd: 45 } });
  expect(estimate.arms[0].tasks).toEqual({ own: 1, others: 2, unknown: 0 });
  expect(estimate.duration_ms.high).toBeGreaterThan(estimate.duration_ms.low);
});
