import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { Link, project, ROOT } from './support/project.js';

const EXAMPLE = join(ROOT, 'examples/agents');

/** The documented command, under CI, where a missing baseline fails. */
async function run(example, flags = []) {
  const { exitCode, stdout, stderr } = await execa(
    'node',
    [join(example, 'run.mjs'), '--mock-llm', '--json', ...flags],
    {
      cwd: project(),
      env: { PATH: process.env.PATH, HOME: project(), CI: 'true' },
      extendEnv: false,
      reject: false,
    },
  );
  expect(stdout, stderr).not.toBe('');
  const { run_dir } = JSON.parse(stdout);
  const results = (task) =>
    ['function', 'message'].map((arm) =>
      JSON.parse(readFileSync(join(run_dir, 'trials', task, arm, '1/result.json'), 'utf8')),
    );
  return { exitCode, results };
}

test('the three agents pass through both harnesses, and match their baselines', async () => {
  const { exitCode, results } = await run(EXAMPLE);
  for (const result of ['review-cart', 'scaffold-package', 'diagram-imports'].flatMap(results)) {
    expect(result).toMatchObject({ error: null, outcome: 'passed', snapshot: { status: 'matched' } });
    expect(result.provenance.harness).toBe(result.arm);
  }
  for (const { evaluations } of results('review-cart')) {
    expect(evaluations).toContainEqual(expect.objectContaining({ name: 'llm_judge', score: 0.9 }));
  }
  expect(exitCode).toBe(0);
});

test("the README's change to an agent is a regression on both", async () => {
  const copy = project({
    'scripts/bench': new Link(join(ROOT, 'scripts/bench')),
    '.tools': new Link(join(ROOT, '.tools')),
    'examples/agents/node_modules': new Link(join(EXAMPLE, 'node_modules')),
  });
  const example = join(copy, 'examples/agents');
  cpSync(EXAMPLE, example, { recursive: true, filter: (path) => path !== join(EXAMPLE, 'node_modules') });
  const agent = join(example, 'src/diagrammer.mjs');
  writeFileSync(agent, readFileSync(agent, 'utf8').replace('LR', 'TD'));

  const { exitCode, results } = await run(example, ['--task', 'diagram-imports']);
  for (const result of results('diagram-imports')) {
    expect(result).toMatchObject({
      outcome: 'failed',
      evaluations: [{ passed: true }],
      snapshot: { status: 'regressed', diff: expect.stringMatching(/^\+.*flowchart TD/m) },
    });
  }
  expect(exitCode).toBe(1);
});
