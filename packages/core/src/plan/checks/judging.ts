import { isDamaged, report } from '../scope/scope.js';
import { evaluationsOf } from '../settings/evaluation.js';
import type { Check } from './check.js';

/** Checks that each evaluator which needs a model has one, and that a scripted run has a `mock_judge`. */
export const checkJudging: Check = (scope, { task }) => {
  const { registry, mock } = scope.resolution;
  const own = { ...scope, layers: [scope.task] };
  const users = new Set<string>();
  for (const { name, params, key } of evaluationsOf(task)) {
    const model = params === undefined ? undefined : registry.evaluators.get(name)?.model?.(params, { mock });
    if (!model) continue;
    users.add(name);
    if ('message' in model) report(own, [...key, 'name'], model);
  }
  if (mock && users.size > 0 && !task.mock_judge && !isDamaged(scope, ['mock_judge'])) {
    report(own, ['mock_judge'], {
      message: `is missing, so the scripted model has no reply for ${[...users].join(' and ')}`,
      fix: 'add one, such as "mock_judge: {score: 90}", or run without --mock-llm',
    });
  }
};
