import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRegistry, resolveTask } from '@bench/core/plan';
import { readRows, readRunRecord } from '@bench/core/records';
import { EMPTY_CONTRACT } from '@bench/core/spi';
import { prepareHost } from '@bench/core/trial';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { eventsAgent, eventsPlugin } from '../../../test/support/trial.js';
import { localExecutor } from '../src/executor.js';
import { planResume, runPlan } from '../src/index.js';

const [events] = eventsPlugin.harnesses;
const skilled = { ...events, contract: { ...EMPTY_CONTRACT, plugins: 'enforced' } };
const registry = createRegistry([{ ...eventsPlugin, harnesses: [skilled] }]);
const invocation = { cwd: '/', cwd_from_run: '.', landmark: '.', args: [], variables: {} };
const YES = { type: 'text', text: 'yes' };

async function prepare(cwd, agent) {
  const evaluation = [{ name: 'answer_contains', params: { text: 'yes' } }];
  const task = resolveTask(
    { id: 'a', prompt: 'Go.', agent, evaluation, sandbox: 'none' },
    { registry, cwd, mock: false },
  );
  const host = await prepareHost({ tasks: [task], registry, env: process.env, prices: {}, workspacesDir: project() });
  return {
    context: host,
    executor: await localExecutor(host),
    plan: { trials: 1, arms: ['default'], tasks: [task] },
    concurrency: 1,
    retries: 2,
    invocation,
  };
}

test('an edited skill is named', async () => {
  const cwd = project({ 'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\n' });
  const agent = { ...eventsAgent([YES]), plugins: ['skills'] };
  const runDir = project();
  await runPlan({ ...(await prepare(cwd, agent)), runDir });
  expect((await planResume({ ...(await prepare(cwd, agent)), runDir })).survey.outdated).toEqual([]);

  writeFileSync(join(cwd, 'skills/tidy/notes.md'), 'More.');
  await expect(planResume({ ...(await prepare(cwd, agent)), runDir })).rejects.toThrow('a/default: skills\n');
});

test('a retry that passes is the verdict, and no other follows', async () => {
  const [cwd, runDir] = [project(), project()];
  const limited = JSON.stringify({ type: 'fault', source: 'provider', status: 429, message: 'try again in 1ms' });
  const agent = eventsAgent([YES], `[ -e ${cwd}/tried ] || echo '${limited}'; touch ${cwd}/tried`);
  await runPlan({ ...(await prepare(cwd, agent)), runDir });
  expect(readRows(runDir, readRunRecord(runDir))).toMatchObject({
    rows: [{ outcome: 'passed' }],
    attempts: [{ trial: 1 }],
  });
});
