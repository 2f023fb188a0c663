import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { loadProject, resolvePlan, withHops } from '@bench/core/plan';
import { executeTrial, prepareHost, prepareRunContext } from '@bench/core/trial';
import { onTestFinished } from 'vitest';
import { project } from '../../../test/support/project.js';
import { loadRegistry } from '../../cli/src/project/registry.js';
import { scriptedModel } from '../../mock-model/src/index.js';
import { unpackEvidence } from '../src/transfer/evidence.js';
import { packPlan } from '../src/transfer/pack-plan.js';
import { openTaskRunner } from '../src/transfer/task-runner.js';

export const shell = (script) => ({ harness: 'command', options: { run: ['sh', '-c', script] } });

export const says = (text) => [{ name: 'answer_contains', params: { text } }];

export const task = (rest) => ({ id: 'a', prompt: 'Go.', agent: shell('echo ok'), evaluation: says('ok'), ...rest });

/** The plan of a folder, to be run by a worker or on this machine. */
export async function coordinator(cwd, { env, paths = [], experiment, defines = [], mock = false, ...options } = {}) {
  const own = loadProject({ cwd, env: { PATH: process.env.PATH, HOME: project(), ...env } });
  const registry = await loadRegistry(own);
  const { tasks } = resolvePlan({ project: own, registry, cwd, paths, experiment, flags: {}, defines, mock });
  const { results_dir: resultsDir, prices } = own.settings;
  const mockLlm = mock ? scriptedModel : undefined;
  const common = { tasks: withHops(tasks), registry, env: own.env, prices, resultsDir, mockLlm, ...options };
  const context = await prepareRunContext(common);
  return {
    cwd,
    tasks,
    context,
    project: own,
    async pack() {
      const packedPlan = await packPlan(tasks, context, own);
      onTestFinished(packedPlan.close);
      return packedPlan;
    },
    async runHere() {
      const local = await prepareHost(common);
      const trials = [];
      for (const one of tasks) {
        const trialDir = join(project(), '1');
        trials.push({ trialDir, result: await executeTrial(local, one, { number: 1, trialDir }) });
      }
      return trials;
    },
    async receive(one, { evidence, result }) {
      const trialDir = join(project(), '1');
      return { trialDir, ...(await unpackEvidence(evidence, { context, task: one, number: result.trial, trialDir })) };
    },
  };
}

/** A worker with a project, a home and a workspaces folder of its own. */
export async function worker(packedPlan, { files, env, ...options } = {}) {
  const own = loadProject({ cwd: project(files), env: { PATH: process.env.PATH, HOME: project(), ...env } });
  const fetched = [];
  const workspacesDir = project();
  const taskRunner = await openTaskRunner({
    project: own,
    registry: (judge) => loadRegistry({ ...own, settings: { ...own.settings, judge } }),
    mockLlm: () => scriptedModel,
    fetch(hash) {
      fetched.push(hash);
      return packedPlan.read(hash);
    },
    workspacesDir,
    ...options,
  });
  onTestFinished(taskRunner.close);
  const run = (one, number = 1) => taskRunner.run(JSON.parse(JSON.stringify(packedPlan.packedTaskOf(one))), { number });
  return { taskRunner, run, fetched, workspacesDir };
}

/** One trial of each task on a worker, while the coordinator's folder is not where it was. */
export async function runAway(from, { away = from.cwd, ...options } = {}) {
  const { run } = await worker(await from.pack(), options);
  const sent = [];
  renameSync(away, `${away}-away`);
  try {
    for (const one of from.tasks) sent.push(await run(one));
  } finally {
    renameSync(`${away}-away`, away);
  }
  const trials = [];
  for (const [index, one] of from.tasks.entries()) trials.push(await from.receive(one, sent[index]));
  return trials;
}

/** A result without what differs between any two trials. The whole prompt may name a trial's own folders. */
export function lasting({ result }) {
  const { trial_id, started_at, finished_at, metrics, evaluations, provenance, healing, policy, ...rest } = result;
  const reads = JSON.stringify(policy.reads_by_category).replace(/[^"]*\/bench-[^"/]*\/(workspace|home)\//g, '$1/');
  const { prompt_sha256, ...source } = provenance;
  return {
    ...rest,
    provenance: provenance.prompt_layers_sha256.base ? source : provenance,
    metrics: [metrics.tokens, metrics.cost_usd, metrics.tool_counts],
    evaluations: evaluations.map(({ name, passed, score }) => [name, passed, score]),
    policy: [policy.validity, reads, policy.disallowed_reads.map(({ category }) => category)],
    healing: healing && [healing.status, healing.hops.map(({ kind, outcome }) => [kind, outcome])],
  };
}
