import { harnessOf, type Registry } from '../plan/registry/registry.js';
import { mergeProblems } from '../plan/scope/problems.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { Problem } from '../system/errors.js';
import type { Pricing } from './pricing.js';

const SOME_TOKENS = { input: 1, cache_read: 0, cache_write: 0, output: 1, reasoning: 0 };

/** Refuses `max_usd` where bench could not tell what a model call costs. */
export function unpricedBudgets(tasks: readonly ResolvedTask[], registry: Registry, pricing: Pricing): Problem[] {
  const problems: Problem[] = [];
  for (const task of tasks) {
    const { model } = task.agent;
    if (task.limits.max_usd === undefined) continue;
    const harness = harnessOf(registry, task);
    if (!harness.program(task.agent, task.dir) || pricing(SOME_TOKENS, model) !== null) continue;
    // The harness's default model is known only once it answers, and the trial checks its price then.
    if (model === undefined && harness.contract.reports_cost) continue;
    problems.push({
      kind: 'invalid',
      ...task.origins['limits.max_usd'],
      key: 'limits.max_usd',
      message: `cannot be enforced: ${model ? `the model "${model}" has no known price` : 'no model is named'}`,
      fix: `${model ? 'add it under "prices" in bench.yaml' : 'set agent.model'}, or use max_tokens instead`,
      affects: [`${task.id}/${task.arm}`],
    });
  }
  return mergeProblems(problems, ({ message }) => message);
}
