import { report } from '../scope.js';
import type { Check } from './check.js';

const FEEDS = [
  ['max_turns', 'reports_steps', 'model calls'],
  ['max_tool_calls', 'reports_steps', 'tool calls'],
  ['max_tokens', 'reports_usage', 'tokens'],
  ['max_usd', 'reports_usage', 'spending'],
] as const;

/** A limit that the harness cannot feed would never be reached. */
export const checkLimits: Check = (scope, { task, harness, contract, runsAgent }) => {
  if (!runsAgent) return;
  const { evaluators, harnesses } = scope.resolution.registry;
  const refuse = (key: (string | number)[], feed: 'reports_steps' | 'reports_usage', what: string): void => {
    const others = [...harnesses.values()].filter((other) => other !== harness && other.contract[feed]);
    const names = others.map(({ name }) => name).join(', ');
    report(scope, key, {
      kind: 'contract',
      message: `the harness "${harness.name}" does not report ${what} while it runs`,
      fix: names ? `remove it, or use a harness that does: ${names}` : 'remove it',
    });
  };

  for (const [limit, feed, what] of FEEDS) {
    if (task.limits[limit] !== undefined && !contract[feed]) refuse(['limits', limit], feed, what);
  }

  const watching = task.evaluation.filter(({ name }) => evaluators.get(name)?.watch);
  // With no events to see, "never calls Bash" would pass whatever the agent did.
  for (const entry of contract.reports_steps ? [] : watching) {
    refuse(['evaluation', task.evaluation.indexOf(entry), 'name'], 'reports_steps', 'tool calls');
  }
  const seesReads = contract.reports_steps || task.policy.observe === 'syscalls';
  task.evaluation.forEach(({ name }, index) => {
    if (name === 'skill_used' && !seesReads) refuse(['evaluation', index, 'name'], 'reports_steps', 'what it reads');
  });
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
