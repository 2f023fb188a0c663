import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { SAY_YES, SPEND_A_DOLLAR, stored } from '../../cli/test/stored-run.js';
import { fleet, scripted } from './fleet.js';

const IDS = Array.from({ length: 30 }, (_, index) => `t${index}`);
const arm = (id, script) => ({ id, agent: { options: { script } } });

test('a run on workers stops once it is decided, at the same task after a resume, and says so', async () => {
  const { cwd, run, resume, worker, runDir } = await fleet({
    ...Object.fromEntries(IDS.map((id) => [`tasks/${id}.task.yaml`, scripted(id, '')])),
    'e.yaml': {
      id: 'ab',
      tasks: ['tasks'],
      trials: 1,
      arms: [arm('a', SPEND_A_DOLLAR), arm('b', `${SPEND_A_DOLLAR}; ${SAY_YES}`)],
    },
  });
  await worker('one');
  const flags = ['-e', 'e.yaml', '--until-decided', '--seed', '7'];
  const halted = await run(...flags, '--budget-usd', '6').ended;
  expect(halted.summary, halted.stderr).toMatchObject({ halted: { reason: 'budget' } });

  const { summary } = await resume('--budget-usd', '100').ended;
  expect(summary.until_decided).toMatchObject({ stopping: 'early', seed: 7, planned_tasks: 30 });
  expect(summary.arms).toMatchObject([0, 10].map((passed) => ({ counts: { passed }, total_trials: 10, not_run: 0 })));
  expect(summary.spent_usd.at_least).toBeLessThan(40);
  const decisive = stored(runDir(), 'run.json').tasks.map(({ id }) => id);
  expect(decisive).not.toEqual(IDS.toSorted().slice(0, 10));

  const { stdout } = await bench(['compare', 'a', 'b'], { cwd });
  expect(stdout).toMatch(/stopped early.*b is better than a.*99%/s);

  rmSync(join(runDir(), 'trials', decisive[0]), { recursive: true });
  expect((await resume().ended).summary.arms).toMatchObject(summary.arms.map(({ counts }) => ({ counts })));

  const reused = await run(...flags, '--reuse').ended;
  expect(reused.summary).toMatchObject({ spent_usd: { total: 0 }, until_decided: { stopping: 'early' } });
});
