import type { Metrics, TokenTotals } from '@bench/core/records';
import type { FinalMetrics, StepMetrics } from './format.js';

/** bench's buckets never overlap. In ATIF the prompt includes the cache, and the completion includes reasoning. */
export function inclusive(tokens: TokenTotals | null, costUsd: number | null): StepMetrics {
  const cost_usd = costUsd ?? undefined;
  if (!tokens) return { cost_usd };
  const { input, cache_read, cache_write, output, reasoning } = tokens;
  return {
    prompt_tokens: input + cache_read + cache_write,
    completion_tokens: output + reasoning,
    cached_tokens: cache_read,
    cost_usd,
    extra: { cache_creation_input_tokens: cache_write, reasoning_tokens: reasoning },
  };
}

export function finalMetrics(metrics: Metrics, steps: number): FinalMetrics {
  const { tokens, cost_usd, cost_source, usage_complete, duration_ms } = metrics;
  const total = inclusive(tokens, cost_usd);
  return {
    total_prompt_tokens: total.prompt_tokens,
    total_completion_tokens: total.completion_tokens,
    total_cached_tokens: total.cached_tokens,
    total_cost_usd: total.cost_usd,
    total_steps: steps,
    extra: { ...total.extra, usage_complete, cost_source, duration_ms },
  };
}
