import { contractOf } from '../registry/registry.js';
import { report } from '../scope/scope.js';
import { hasGradedSteps, isConversation } from '../settings/conversation.js';
import type { Check } from './check.js';

export const checkConversation: Check = (scope, { task, harness, contract, runsAgent }) => {
  if (!isConversation(task) || !runsAgent) return;
  if (contract.follow_ups !== 'enforced') {
    const others = [...scope.resolution.registry.harnesses.values()]
      .filter((other) => other !== harness && contractOf(other).follow_ups === 'enforced')
      .map(({ name }) => name);
    report(scope, [task.user ? 'user' : 'follow_ups'], {
      kind: 'contract',
      message: `the harness "${harness.name}" takes no further message in its session`,
      fix: others.length > 0 ? `remove it, or use a harness that does: ${others.join(', ')}` : 'remove it',
    });
  }
  if (task.limits.stop_early && hasGradedSteps(task)) {
    report(scope, ['limits', 'stop_early'], {
      message: 'would end the conversation before the follow-ups that are graded',
      fix: 'remove it',
    });
  }
};
