import type { Registry, ResolvedTask } from '@bench/core/plan';
import { evaluationsOf, mergeProblems, recheckTask, withHops } from '@bench/core/plan';
import type { Problem } from '@bench/core/system';
import { statOf } from '@bench/core/system';
/** Why this worker, with its own plugins and paths, cannot run a task or one of its healing hops. */
export function problemsOnWorker(task: ResolvedTask, registry: Registry, mock: boolean): Problem[] {
  const problems = withHops([task]).flatMap((one) => {
    const lacking = lackedBy(one, registry);
    return (lacking.length > 0 ? lacking : recheckTask(one, registry, mock)).map((problem) => ({
      ...problem,
      ...one.origins[problem.key ?? ''],
      affects: [`${task.id}/${task.arm}`],
    }));
  });
  return mergeProblems(problems);
}

function lackedBy(task: ResolvedTask, registry: Registry): Problem[] {
  const { agent, sandbox } = task;
  const wanted = [
    ['agent.harness', 'harness', registry.harnesses, [agent.harness]],
    ['evaluation', 'evaluator', registry.evaluators, evaluationsOf(task).map(({ name }) => name)],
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
