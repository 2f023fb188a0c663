import type { Problem } from '../system/errors.js';
import { CHECKS } from './checks/index.js';
import { contractOf, harnessOf, type Registry } from './registry/registry.js';
import type { Scope } from './scope/scope.js';
import type { ResolvedTask } from './settings/resolved.js';

/** Puts a resolved task through the checks again, as when it is to run with other plugins. */
export function recheckTask(task: ResolvedTask, registry: Registry, mock: boolean): Problem[] {
  const harness = harnessOf(registry, task);
  const layer = { name: 'task', values: {}, dir: task.dir };
  const scope: Scope = { resolution: { registry, mock }, task: layer, layers: [layer], problems: [] };
  const candidate = {
    task,
    given: { ...task.agent, options: {} },
    harness,
    contract: contractOf(harness, task.agent.options),
    optionsValid: true,
    runsAgent: harness.program(task.agent, task.dir) !== null,
  };
  for (const check of CHECKS) check(scope, candidate);
  return scope.problems;
}
