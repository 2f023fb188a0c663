import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { onlyRunIn, resultOf, stored } from './stored-run.js';

const write = (content) => [{ tool: 'Write', input: { path: 'value', content } }, { say: `Wrote ${content}.` }];
const task = (id, repair, escalate) => ({
  id,
  prompt: 'Write the value.',
  agent: { harness: 'pi' },
  evaluation: [{ name: 'command', params: { run: ['grep', '-x', 'right', 'value'] } }],
  mock: write('wrong'),
  heal: {
    fallback_model: 'anthropic/stronger',
    mock: { diagnose: [write('right')[0], { say: 'The value is off.' }], repair, escalate },
  },
});

test('a real harness heals at hop 2, heals at hop 3, and stops after 3', async () => {
  const out = project();
  const cwd = project({
    'two.task.yaml': task('two', write('right'), write('unused')),
    'three.task.yaml': task('three', [{ say: 'Nothing to do.' }], write('right')),
    'never.task.yaml': task('never', write('worse'), write('worst')),
  });
  const { stdout, stderr, exitCode } = await bench(
    ['run', '--heal', '--mock-llm', '--trials', '1', '--results-dir', out],
    { cwd },
  );
  expect(exitCode, stdout + stderr).toBe(1);
  const runDir = onlyRunIn(out);
  const path = (id, name) => join(runDir, 'trials', id, 'default/1', name);
  const text = (id, name) => readFileSync(path(id, name), 'utf8');
  const outcomes = (id) => resultOf(runDir, id).healing.hops.map((hop) => hop.outcome);

  expect(outcomes('two')).toEqual(['diagnosed', 'passed']);
  // Had the diagnosis's own write stayed, the idle repair would have passed.
  expect(outcomes('three')).toEqual(['diagnosed', 'failed', 'passed']);
  expect(outcomes('never')).toEqual(['diagnosed', 'failed', 'failed']);
  const three = resultOf(runDir, 'three');
  expect(three).toMatchObject({ outcome: 'failed', answer: 'Wrote wrong.', healing: { validity: 'clean' } });
  expect(three.healing.hops.map((hop) => hop.requested_model)).toEqual([null, null, 'anthropic/stronger']);
  expect(text('three', 'changes.patch')).toContain('+wrong');
  expect(text('three', 'healing/3/changes.patch')).toContain('+right');
  expect(text('three', 'healing/3/prompt.md')).toMatch(/Write the value.*exited 1.*value is off.*Nothing to do/s);
  expect(text('never', 'diagnostics.md')).toContain('Wrote worst.');
  expect(existsSync(path('two', 'diagnostics.md'))).toBe(false);
  expect(text('two', 'report.md')).toContain('**healed, which is not passed**');

  const [arm] = stored(runDir, 'summary.json').arms;
  expect(arm).toMatchObject({ pass_rate: 0, counts: { passed: 0, healed: 2, failed: 1 }, healing: { hops: 8 } });
  expect(arm.healing.cost_usd.total).toBeGreaterThan(arm.cost_usd.total);
  expect(stdout).toContain('Healing took 8 hops and healed 2 trials');
  expect(stderr).toMatch(/healed +three\S+ .* at hop 3/);
});
