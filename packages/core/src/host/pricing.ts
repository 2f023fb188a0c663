import { contractOf, harnessOf, type Registry } from '../plan/registry/registry.js';
import { mergeProblems, problemAt } from '../plan/scope/problems.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { Harness } from '../spec/spi/harness.js';
import type { ModelPrice, Tokens } from '../spec/spi/usage.js';
import type { Problem } from '../system/errors.js';

/** The cost in US dollars of one model call, or null for a model that has no price. */
export type Pricing = (tokens: Tokens, model: string | undefined) => number | null;

export function costAt(price: ModelPrice, tokens: Tokens): number {
  const millions =
    tokens.input * price.input +
    tokens.cache_read * (price.cache_read ?? price.input) +
    tokens.cache_write * (price.cache_write ?? price.input) +
    (tokens.output + tokens.reasoning) * price.output;
  return millions / 1e6;
}

/** The project's price for `provider/model`, or for the model's name alone. */
export function projectPrice(prices: Record<string, ModelPrice>, model: string | undefined): ModelPrice | undefined {
  const name = [model, model?.slice(model.indexOf('/') + 1)].find((key) => key && Object.hasOwn(prices, key));
  return name ? prices[name] : undefined;
}

/** The project's prices, then the list prices bundled with genai-prices. It makes no request. */
export async function loadPricing(prices: Record<string, ModelPrice>): Promise<Pricing> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  return (tokens, model) => {
    const price = projectPrice(prices, model);
    if (price) return costAt(price, tokens);
    if (!model) return null;
    const slash = model.indexOf('/');
    const usage = {
      input_tokens: tokens.input + tokens.cache_read + tokens.cache_write,
      cache_read_tokens: tokens.cache_read,
      cache_write_tokens: tokens.cache_write,
      output_tokens: tokens.output + tokens.reasoning,
    };
    const provider = slash < 0 ? {} : { providerId: model.slice(0, slash) };
    return calcPrice(usage, model.slice(slash + 1), provider)?.total_price ?? null;
  };
}

const SOME_TOKENS = { input: 1, cache_read: 0, cache_write: 0, output: 1, reasoning: 0 };

/** Whether bench can tell what a task's model calls cost, given that its harness reports their tokens. */
export function hasPrice({ agent }: ResolvedTask, harness: Harness, pricing: Pricing): boolean {
  // The harness's default model is known only once it answers, and the trial checks its price then.
  if (agent.model === undefined && contractOf(harness, agent.options).reports_cost) return true;
  return pricing(SOME_TOKENS, agent.model) !== null;
}

/** Refuses `max_usd` where bench could not tell what a model call costs. */
export function unpricedBudgets(tasks: readonly ResolvedTask[], registry: Registry, pricing: Pricing): Problem[] {
  const problems = tasks.flatMap((task) => {
    const { agent, limits, dir } = task;
    const harness = harnessOf(registry, task);
    if (limits.max_usd === undefined || !harness.program(agent, dir) || hasPrice(task, harness, pricing)) return [];
    return problemAt(task, 'limits.max_usd', {
      message: `cannot be enforced: ${agent.model ? `the model "${agent.model}" has no known price` : 'no model is named'}`,
      fix: `${agent.model ? 'add it under "prices" in bench.yaml' : 'set agent.model'}, or use max_tokens instead`,
    });
  });
  return mergeProblems(problems, ({ message }) => message);
}
