import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { furtherCase } from './support/cases.js';
import { bench } from './support/cli.js';
import { project, ROOT } from './support/project.js';

test('the demo experiment passes on both harnesses, and fails where writing is refused', async () => {
  const cwd = project();
  const args = ['run', '-e', join(ROOT, 'examples/demo.yaml'), '--task', 'median', '--mock-llm', '--json'];
  const run = await bench([...args, '--trials', '1', '--results-dir', 'out'], { cwd });

  expect(run.exitCode, run.stderr).toBe(1);
  const { arms } = JSON.parse(run.stdout);
  expect(arms.map(({ validity }) => validity.clean)).toEqual([1, 1, 1]);
  const rates = Object.fromEntries(arms.map((arm) => [arm.id, arm.pass_rate]));
  expect(rates).toEqual({ opencode: 1, pi: 1, 'pi-read-only': 0 });
  const { stdout } = await execa(join(ROOT, 'node_modules/.bin/tsx'), [join(ROOT, 'scripts/explain-demo.ts'), 'out'], {
    cwd,
  });
  expect(stdout).toContain('Tool write not found');
});

test('the example of all five harnesses asks nothing that one of them refuses', async () => {
  const args = ['plan', '-e', join(ROOT, 'examples/harnesses.yaml'), '--mock-llm'];
  const plan = await bench(args, { cwd: project() });

  expect(plan.exitCode, plan.stderr).toBe(0);
  expect(plan.stdout).toContain('5 arms');
});

furtherCase('every example task passes with its script', async () => {
  const args = ['run', join(ROOT, 'examples/tasks'), '--trials', '1', '--json', '--results-dir', 'out'];
  const scripted = await bench([...args, '--harness', 'pi', '--mock-llm'], { cwd: project() });

  expect(JSON.parse(scripted.stdout).arms[0].counts).toMatchObject({ passed: 5, failed: 0, error: 0 });
});

/** Runs the product example, and gives a task's results under the profiles none, skills and all. */
async function productExample(harness, ...more) {
  const cwd = project();
  cpSync(join(ROOT, 'examples/product'), cwd, { recursive: true });
  const flags = ['--harness', harness, '-D', 'agent.model=null', '--start-server', '--mock-llm', '--json'];
  const run = await bench(['run', '-e', 'profiles.yaml', ...flags, ...more], { cwd });
  expect(run.exitCode, run.stderr).toBe(1);
  const { run_dir, arms } = JSON.parse(run.stdout);
  const results = (task) =>
    arms.map(({ id }) => JSON.parse(readFileSync(join(run_dir, 'trials', task, id, '1/result.json'), 'utf8')));
  const verdicts = (task) => results(task).map(({ outcome, policy }) => `${outcome} ${policy.validity}`);
  return { arms, results, verdicts };
}

furtherCase('the product example has clean, contaminated and escalated trials', async () => {
  const { arms, results, verdicts } = await productExample('pi');
  expect(verdicts('low-stock')).toEqual(['passed clean', 'passed clean', 'passed clean']);
  expect(results('low-stock').map(({ policy }) => policy.skills.read)).toEqual([[], ['shelf'], ['shelf']]);
  expect(verdicts('retired')).toEqual(['passed contaminated', 'passed contaminated', 'passed clean']);
  expect(results('retired').map(({ policy }) => policy.escalated_to_product_code)).toEqual([false, false, true]);
  expect(arms.map((arm) => arm.pass_rate)).toEqual([0.5, 0.5, 1]);
});

furtherCase('Codex, which reads through its shell, gets the same verdicts', async () => {
  const { verdicts } = await productExample('codex', '--task', 'retired');
  expect(verdicts('retired')).toEqual(['passed contaminated', 'passed contaminated', 'passed clean']);
});

test('the library example runs a trial', async () => {
  const { stdout } = await execa('node', [join(ROOT, 'examples/library/run.mjs'), project()], {
    env: { PATH: process.env.PATH, HOME: project() },
    extendEnv: false,
  });
  expect(stdout).toBe('passed {"Write":1}');
});

test.each([
  ['versions', ['file CLAUDE.md | 1/1 | 1/1']],
  ['conversation', ['asks | ✓ 1/1 | ✓ 1/1', 'grows | ✓ 1/1 | ✓ 1/1']],
])('the question "%s" takes under 15 lines, and its treatment arrives', async (name, rows) => {
  const file = join(ROOT, `examples/questions/${name}.yaml`);
  expect(readFileSync(file, 'utf8').split('\n').length).toBeLessThan(15);
  const run = await bench(['run', '-e', file, '--mock-llm', '--trials', '1'], { cwd: project() });
  expect(run.exitCode, run.all).toBe(0);
  expect(run.stdout.split('\n').map((line) => line.replace(/ {2,}/g, ' | '))).toEqual(expect.arrayContaining(rows));
  expect(run.stdout).not.toContain('same first request');
});
