import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readHistory } from '@bench/report/history';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, PAID, paidTask, refuse, rewrite, SAY_YES, SPEND_A_DOLLAR } from './stored-run.js';

/** With MODE set, the second trial fails and the third breaks. */
const SCRIPT = `${SPEND_A_DOLLAR}; case "$MODE$N" in bad2) ;; bad3) ${refuse(400)}; exit 1;; *) ${SAY_YES};; esac`;
const taskOf = (id) => ({ ...paidTask(id, SCRIPT), sandbox: 'none' });

test('--reuse takes passes and failures alike, pays only for what is new, and every report says so', async () => {
  const cwd = project({ ...PAID, 'tasks/a.task.yaml': taskOf('a'), 'tasks/b.task.yaml': taskOf('b') });
  const first = await benchJson(['run'], { cwd, env: { MODE: 'bad' } });
  rewrite(cwd, 'tasks/b.task.yaml', { ...taskOf('b'), prompt: 'Say yes, please.' });
  expect((await benchJson(['plan', '--reuse'], { cwd })).summary).toMatchObject({
    reused_trials: 2,
    pending_trials: 4,
  });

  const { summary, arm, runDir } = await benchJson(['run', '--reuse'], { cwd });
  expect(arm).toMatchObject({ counts: { passed: 5, failed: 1, error: 0 }, reused: { trials: 2 } });
  expect([arm.cost_usd.total, summary.spent_usd.total]).toEqual([6, 4]);
  const entries = readHistory(join(cwd, 'bench-history')).entries.filter(({ run_id }) => run_id === summary.run_id);
  expect(entries.map(({ trials }) => trials)).toEqual([1, 3]);

  const compared = await bench(['compare', first.runDir, runDir], { cwd });
  expect(compared.stdout).toContain('Both sides hold the same trials of a.');
  rmSync(first.runDir, { recursive: true });
  const report = async (format) => (await bench(['report', runDir, '--format', format], { cwd })).stdout;
  for (const format of ['markdown', 'junit']) expect(await report(format)).toMatch(/earlier runs: 2 trials, .* old/);
  expect((await report('csv')).split(first.summary.run_id)).toHaveLength(3);

  const again = await benchJson(['run', '--reuse', '--trials', '4'], { cwd });
  expect([again.arm.reused.trials, again.summary.spent_usd.total]).toEqual([6, 2]);
  expect((await benchJson(['plan', '--reuse', '--mock-llm'], { cwd })).summary.reused_trials).toBe(0);
});

test('--reuse takes no trial of another version of the harness', async () => {
  const program = "program: () => ({ command: 'sh', install: 'install a shell' })";
  const at = (version) =>
    PAID['paid.mjs'].replace(program, program.replace('install:', `versionArgs: ['-c', 'echo ${version}'], install:`));
  const [old, upgraded] = ['1.0.0', '1.1.0'].map((version) =>
    project({ ...PAID, 'paid.mjs': at(version), 'a.task.yaml': taskOf('a') }),
  );
  const results = ['--results-dir', project()];
  await bench(['run', '--trials', '1', ...results], { cwd: old });
  const reusable = async (cwd) => (await benchJson(['plan', '--reuse', ...results], { cwd })).summary.reused_trials;
  expect([await reusable(old), await reusable(upgraded)]).toEqual([1, 0]);
});
