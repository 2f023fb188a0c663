import { DEFAULT_MAX_EXCHANGES } from '../../spec/schema/conversation.js';
import type { PartialTask } from '../../spec/schema/task.js';
import { isDamaged, report, type Scope } from '../scope/scope.js';
import { resolveEvaluators } from './evaluation.js';
import type { ResolvedTask } from './resolved.js';

type Conversation = Pick<ResolvedTask, 'follow_ups' | 'user' | 'mock_user'>;

export function resolveConversation(scope: Scope, task: PartialTask): Conversation {
  const steps = task.follow_ups?.map((written, index) => {
    const { prompt, evaluation } = typeof written === 'string' ? { prompt: written } : written;
    return { prompt, evaluation: resolveEvaluators(scope, ['follow_ups', index, 'evaluation'], evaluation) };
  });
  const follow_ups = steps?.length ? steps : undefined;
  if (task.user && follow_ups) {
    report(scope, ['user'], { message: 'cannot stand beside follow_ups', fix: 'keep one of the two' });
  }
  if (task.mock_user && !task.user && !isDamaged(scope, ['user'])) {
    report(scope, ['mock_user'], { message: 'is played only for a task with a user', fix: 'add user, or remove it' });
  }
  return { follow_ups, user: resolveUser(scope, task), mock_user: task.mock_user };
}

function resolveUser(scope: Scope, { user, mock_user }: PartialTask): Conversation['user'] {
  if (!user) return undefined;
  const { registry, mock } = scope.resolution;
  const model = registry.simulatedUser?.model(user, { mock }) ?? {
    message: 'no plugin brings a model that plays the user',
    fix: 'add createJudge() of @bench/judge to the plugins',
  };
  if ('message' in model) report(scope, ['user'], model);
  if (mock && !mock_user && !isDamaged(scope, ['mock_user'])) {
    report(scope, ['mock_user'], {
      message: 'is missing, so the scripted model has nothing to say as the user',
      fix: 'add replies, such as "mock_user: [Yes, please.]", or run without --mock-llm',
    });
  }
  const chosen = 'url' in model && model.url ? { model: model.name, url: model.url } : {};
  return { ...user, max_exchanges: user.max_exchanges ?? DEFAULT_MAX_EXCHANGES, ...chosen };
}

export function isConversation({ follow_ups, user }: Conversation): boolean {
  return Boolean(follow_ups ?? user);
}

/** Whether the work is also graded before the conversation is over. */
export function hasGradedSteps({ follow_ups = [] }: Conversation): boolean {
  return follow_ups.some(({ evaluation }) => evaluation.length > 0);
}
