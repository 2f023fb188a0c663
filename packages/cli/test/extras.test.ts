import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { onlyRunIn, PAID, paidTask, SAY_YES, SPEND_A_DOLLAR, stored, task } from './stored-run.js';

const reportIn = (out) => readFileSync(join(onlyRunIn(out), 'trials/a/default/1/report.md'), 'utf8');

test("the judge's cost is shown apart, and counts toward the budget", async () => {
  const out = project();
  const cwd = project({
    ...PAID,
    'a.task.yaml': {
      ...paidTask('a', `${SPEND_A_DOLLAR}; ${SAY_YES}`),
      evaluation: [{ name: 'llm_judge', params: { rubric: 'It says yes.' } }],
      mock_judge: { score: 100, usage: { input: 10_000_000 } },
    },
  });
  const flags = ['--mock-llm', '--concurrency', '1', '--budget-usd', '1', '--results-dir', out];
  const { stdout, stderr } = await bench(['run', ...flags], { cwd });

  expect(stderr).toMatch(/passed .* judge \$\d.*the budget of \$1 is used up/s);
  expect(stdout).toMatch(/cost +per solved +judging/);
  const [arm] = stored(onlyRunIn(out), 'summary.json').arms;
  expect(arm).toMatchObject({ counts: { passed: 1 }, not_run: 2, tokens: { total: 1 } });
  expect(arm.judging.cost_usd.total).toBeGreaterThan(1);
  expect(reportIn(out)).toContain('Cost of the judge, apart');
});

test('a snapshot that is missing, saved or regressed is shown, and its diff reaches a repair', async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes $MODE', { snapshot: true }) });
  const run = async (env, ...flags) => {
    const out = project();
    return { out, ...(await bench(['run', '--trials', '1', '--results-dir', out, ...flags], { cwd, env })) };
  };

  const missing = await run({ CI: 'true' }, '--heal');
  expect(missing.stdout).toContain('No snapshot baseline for a.');
  expect(missing.stdout).not.toContain('Healing');
  const saved = await run({ CI: '' });
  expect(saved.stderr).toContain('saved a snapshot baseline');
  expect(saved.stdout).toContain('Saved a first snapshot baseline for a.');

  const repairer = 'heal.agent.options.run=[sh, -c, "grep -q ^+.*indeed && echo yes"]';
  const regressed = await run({ CI: '', MODE: 'indeed' }, '--heal', '-D', repairer);
  expect(regressed.stdout).toMatch(
    /healed default: at hop 2, unauditable; the snapshot regressed.*\n +\+[^\n]*yes indeed/s,
  );
  expect(reportIn(regressed.out)).toMatch(/Snapshot: regressed.*\n\+[^\n]*yes indeed/s);
});
