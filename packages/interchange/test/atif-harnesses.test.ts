import { createRegistry, resolveTask } from '@bench/core/plan';
import { prepareHost } from '@bench/core/trial';
import { scriptedModel } from '@bench/mock-model';
import { expect, test } from 'vitest';
import { AGENTS, agentHarness } from '../../../test/support/agents.js';
import { project } from '../../../test/support/project.js';
import { recordedPlugin } from '../../../test/support/recorded.js';
import { task } from '../../cli/test/stored-run.js';
import { localExecutor } from '../../runner/src/executor.js';
import { runPlan } from '../../runner/src/index.js';
import { exported } from './atif-support.js';

const usage = (n) => ({ input: 100 * n, cache_read: 10 * n, output: 7 * n });
const bash = (word, n) => ({ tool: 'Bash', input: { command: `echo ${word}` }, usage: usage(n) });
const counts = ({ metrics }) => [metrics.prompt_tokens, metrics.cached_tokens, metrics.completion_tokens];

test.for(AGENTS)('%s', async (harness) => {
  const delegates = agentHarness(harness).tools.Agent.length > 0;
  const steps = [bash('inner', 5), { say: 'Done inside.', usage: usage(6) }];
  const mock = [
    bash('outer', 1),
    delegates ? { tool: 'Agent', input: { prompt: 'Help.' }, steps, usage: usage(2) } : bash('again', 2),
    { say: 'yes', usage: usage(3) },
  ];
  const registry = createRegistry([recordedPlugin(harness, 'usage')]);
  const tasks = [resolveTask(task('a', '', { agent: { harness }, mock }), { registry, cwd: project(), mock: true })];
  const host = await prepareHost({ tasks, registry, env: process.env, prices: {}, mockLlm: scriptedModel });
  const runDir = project();
  await runPlan({
    context: host,
    executor: await localExecutor(host),
    plan: { trials: 1, arms: ['default'], tasks },
    concurrency: 1,
    retries: 0,
    invocation: { cwd: '/', cwd_from_run: '.', landmark: '.', args: [], variables: {} },
    runDir,
  });
  const trajectory = (await exported(runDir)).trajectories['a/default/1'];
  const [prompt, ...turns] = trajectory.steps;

  expect(trajectory).toMatchObject({
    agent: { name: harness, version: expect.stringMatching(/^\d+\.\d+/) },
    extra: { outcome: 'passed', mock: true },
  });
  expect(prompt).toMatchObject({ source: 'user', message: 'Say yes.' });
  expect(turns.slice(0, 3).map(counts)).toEqual([1, 2, 3].map((n) => [110 * n, 10 * n, 7 * n]));
  expect(turns.slice(0, 3).map((turn) => turn.tool_calls?.map((call) => call.extra.canonical_name))).toEqual([
    ['Bash'],
    // Codex starts a subagent with one call, and waits for it with another.
    harness === 'codex' ? ['Agent', 'Agent'] : [delegates ? 'Agent' : 'Bash'],
    undefined,
  ]);
  expect(turns[0].observation.results[0].content).toContain('outer');
  expect(turns.at(-1).message).toBe('yes');
  if (!delegates) return;

  expect(trajectory.subagent_trajectories).toHaveLength(1);
  const [{ trajectory_id, steps: inner }] = trajectory.subagent_trajectories;
  expect(turns[1].observation.results[0].subagent_trajectory_ref).toEqual([{ trajectory_id }]);
  expect(counts(inner[0])).toEqual([550, 50, harness === 'claude-code' ? undefined : 35]);
  expect(inner[0].observation.results[0].content).toContain('inner');
});
