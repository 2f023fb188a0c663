import type { Problem } from '../system/errors.js';
import { statOf } from '../system/files/text.js';
import { CHECKS } from './checks/index.js';
import { contractOf, harnessOf, type Registry } from './registry/registry.js';
import { mergeProblems } from './scope/problems.js';
import type { Scope } from './scope/scope.js';
import { type ResolvedTask, withHops } from './settings/resolved.js';

/** Puts a task that was resolved on another machine, and its hops, through the checks of this one's plugins. */
export function recheckTask(task: ResolvedTask, registry: Registry, mock: boolean): Problem[] {
  const problems = withHops([task]).flatMap((one) => {
    const lacking = lackedBy(one, registry);
    return (lacking.length > 0 ? lacking : refusalsOf(one, registry, mock)).map((problem) => ({
      ...problem,
      ...one.origins[problem.key ?? ''],
      affects: [`${task.id}/${task.arm}`],
    }));
  });
  return mergeProblems(problems);
}

function lackedBy({ agent, evaluation, sandbox }: ResolvedTask, registry: Registry): Problem[] {
  const wanted = [
    ['agent.harness', 'harness', registry.harnesses, [agent.harness]],
    ['evaluation', 'evaluator', registry.evaluators, evaluation.map(({ name }) => name)],
    ['sandbox', 'sandbox', registry.sandboxes, sandbox.name === 'auto' ? [] : [sandbox.name]],
  ] as const;
  const plugins = wanted.flatMap(([key, kind, known, names]) =>
    names
      .filter((name) => !known.has(name))
      .map((name) => ({
        key,
        message: `no plugin of this worker brings the ${kind} "${name}"`,
        fix: "add the plugin to the worker's bench.yaml",
      })),
  );
  const paths = (sandbox.readable ?? [])
    .filter((path) => !statOf(path))
    .map((path) => ({
      key: 'sandbox.readable',
      message: `this worker has no ${path}`,
      fix: 'install it on the worker, or keep it in the project, from where it travels',
    }));
  return [...plugins, ...paths].map((problem) => ({ kind: 'invalid', ...problem }));
}

function refusalsOf(task: ResolvedTask, registry: Registry, mock: boolean): Problem[] {
  const harness = harnessOf(registry, task);
  const layer = { name: 'task', values: {}, dir: task.dir };
  const scope: Scope = { resolution: { registry, mock }, task: layer, layers: [layer], problems: [] };
  const candidate = {
    task,
    given: { ...task.agent, options: {} },
    harness,
    contract: contractOf(harness, task.agent.options),
    optionsSound: true,
    runsAgent: harness.program(task.agent, task.dir) !== null,
  };
  for (const check of CHECKS) check(scope, candidate);
  return scope.problems;
}
