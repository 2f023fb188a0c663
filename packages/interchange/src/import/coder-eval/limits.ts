import { z } from '@bench/core/spi';
import { unlessEmpty } from '../task-file.js';
import type { Draft } from './draft/draft.js';

const amount = z.number().positive().nullish();

const schema = z.strictObject({
  max_turns: amount,
  expected_turns: amount,
  task_timeout: amount,
  turn_timeout: amount,
  max_total_tokens: amount,
  max_usd: amount,
  count_cached_input: z.boolean().optional(),
  count_cache_creation: z.boolean().optional(),
});

/** @param messages how many the agent may be sent. coder-eval's limits on a turn start again with each */
export function limitsOf(value: unknown, at: string, draft: Draft, messages = 1) {
  const limits = draft.read(schema, value ?? {}, at, 'differs');
  if (limits.expected_turns) draft.lost(`${at}.expected_turns, which only marks a trial in coder-eval's report`);
  const timeouts = [limits.task_timeout, limits.turn_timeout && limits.turn_timeout * messages].filter(
    (seconds) => typeof seconds === 'number',
  );
  const countsAll = limits.count_cached_input && limits.count_cache_creation;
  if (limits.max_total_tokens && !countsAll) {
    draft.differs(`${at}.max_total_tokens is left out: it ignores cached tokens, which limits.max_tokens counts`);
  }
  const max_tokens = countsAll ? limits.max_total_tokens : undefined;
  if (max_tokens || limits.max_usd) draft.differs(`${at}: a trial over its budget is stopped and graded, not failed`);
  return unlessEmpty({
    timeout_seconds: timeouts.length > 0 ? Math.min(...timeouts) : undefined,
    max_turns: limits.max_turns && limits.max_turns * messages,
    max_tokens,
    max_usd: limits.max_usd,
  });
}
