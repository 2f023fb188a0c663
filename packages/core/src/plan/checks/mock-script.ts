import type { MockStep } from '../../spec/schema/mock.js';
import type { KeyPath } from '../../system/data/key-path.js';
import { dialectOf } from '../registry/registry.js';
import { isDamaged, report } from '../scope/scope.js';
import type { Check } from './check.js';

/** In a scripted run, checks that the task has a script that this harness can play to its end. */
export const checkMockScript: Check = (scope, { task, harness, runsAgent }) => {
  const dialect = dialectOf(harness, task.agent.options);
  if (!scope.resolution.mock || !dialect || !runsAgent) return;
  // No trial exists yet, and whether a call can be made does not depend on where its folders are.
  const folders = { workspace: '/workspace', skillsDir: task.agent.plugins && '/skills' };

  const replies = task.user ? (task.mock_user ?? []) : (task.follow_ups ?? []).filter(({ prompt }) => prompt);

  const checkSteps = (steps: readonly MockStep[], base: KeyPath, furtherMessages = 0): void => {
    let turns = 0;
    steps.forEach((step, index) => {
      if ('say' in step && ++turns === furtherMessages + 1 && index < steps.length - 1) {
        report(scope, [...base, index, 'say'], {
          message: 'ends the script, so the steps after it would never be played',
          fix: 'make it the last step, or add a further message to follow_ups or mock_user',
        });
      }
      if (!('tool' in step)) return;
      if (!dialect.call(step, folders)) {
        report(scope, [...base, index, 'tool'], {
          kind: 'contract',
          message: `the harness "${harness.name}" has no way to make this ${step.tool} call`,
          fix: 'script the step with another tool, or use another harness',
        });
      }
      if ('steps' in step && step.steps) checkSteps(step.steps, [...base, index, 'steps']);
    });
  };

  if (task.mock) checkSteps(task.mock, ['mock'], replies.length);
  else if (!isDamaged(scope, ['mock'])) {
    report({ ...scope, layers: [scope.task] }, ['mock'], {
      message: 'is missing, so the scripted model has nothing to play',
      fix: 'add steps, such as "mock: [{say: Done.}]", or run without --mock-llm',
    });
  }
};
