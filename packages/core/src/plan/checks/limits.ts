import { keysOf } from '../../spec/keys.js';
import type { Limits } from '../../spec/schema/limits.js';
import { report } from '../scope/scope.js';
import { evaluationsOf } from '../settings/evaluation.js';
import type { Check } from './check.js';

type Feed = 'reports_steps' | 'reports_usage';

/** What a harness must report for each limit to be enforced. The compiler demands a row for each limit. */
const LIMIT_NEEDS: Record<keyof Limits, { feed: Feed; what: string; gatewayCounts?: true } | null> = {
  timeout_seconds: null,
  max_turns: { feed: 'reports_steps', what: 'model calls', gatewayCounts: true },
  max_tool_calls: { feed: 'reports_steps', what: 'tool calls' },
  max_tokens: { feed: 'reports_usage', what: 'tokens', gatewayCounts: true },
  max_usd: { feed: 'reports_usage', what: 'spending', gatewayCounts: true },
  // It needs an evaluator that watches events, which is checked below.
  stop_early: null,
};

/** Refuses a limit on something that the harness does not report, since it would never be reached. */
export const checkLimits: Check = (scope, { task, harness, contract, runsAgent, optionsValid }) => {
  if (!runsAgent) return;
  const { evaluators, harnesses } = scope.resolution.registry;
  const refuse = (key: (string | number)[], feed: Feed, what: string): void => {
    const others = [...harnesses.values()].filter((other) => other !== harness && other.contract[feed]);
    const names = others.map(({ name }) => name).join(', ');
    report(scope, key, {
      kind: 'contract',
      message: `the harness "${harness.name}" does not report ${what} while it runs`,
      fix: names ? `remove it, or use a harness that does: ${names}` : 'remove it',
    });
  };

  const isMetered = optionsValid && harness.isAlwaysMetered?.(task.agent.options);
  for (const limit of keysOf(LIMIT_NEEDS)) {
    const need = LIMIT_NEEDS[limit];
    if (need && task.limits[limit] !== undefined && !contract[need.feed] && !(need.gatewayCounts && isMetered))
      refuse(['limits', limit], need.feed, need.what);
  }

  const watching = evaluationsOf(task).filter(({ name }) => evaluators.get(name)?.watch);
  // With no events to see, "never calls Bash" would pass whatever the agent did.
  for (const { key } of contract.reports_steps ? [] : watching) refuse([...key, 'name'], 'reports_steps', 'tool calls');
  const seesReads = contract.reports_steps || task.policy.observe === 'syscalls';
  for (const { name, key } of evaluationsOf(task)) {
    if (name === 'skill_used' && !seesReads) refuse([...key, 'name'], 'reports_steps', 'what it reads');
  }
  if (task.limits.stop_early && !watching.some(({ weight }) => weight > 0)) {
    report(
      scope,
      ['limits', 'stop_early'],
      watching.length === 0
        ? { message: 'needs an evaluator that watches events', fix: 'add one, such as tool_called, or remove it' }
        : { message: 'the evaluators that watch events all have weight 0', fix: 'give one a weight, or remove it' },
    );
  }
};
