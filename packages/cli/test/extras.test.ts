import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { onlyRunIn, PAID, paidTask, SAY_YES, SPEND_A_DOLLAR, stored } from './stored-run.js';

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
  expect(stdout).toMatch(/cost +judging/);
  const [arm] = stored(onlyRunIn(out), 'summary.json').arms;
  expect(arm).toMatchObject({ counts: { passed: 1 }, not_run: 2, tokens: { total: 1 } });
  expect(arm.judging.cost_usd.total).toBeGreaterThan(1);
  expect(reportIn(out)).toContain('Cost of the judge, apart');
});
