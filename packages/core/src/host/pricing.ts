import { contractOf, harnessOf, type Registry } from '../plan/registry/registry.js';
import { mergeProblems, problemAt } from '../plan/scope/problems.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { Harness } from '../spec/spi/harness.js';
import type { ModelPrice, Tokens } from '../spec/spi/usage.js';
import { orUndefined, type Problem } from '../system/errors.js';

/** Such as `us.anthropic.claude-sonnet-4-6`. */
const BEDROCK_ID = /^([a-z-]+\.)?anthropic\./;

/** What one model call used. `cache_write_1h` is the part of `cache_write` that is kept for an hour. */
type Billed = Tokens & { cache_write_1h?: number; web_searches?: number };

/**
 * The cost in US dollars of one model call, or null for a model that has no price. Of the model's names, the first
 * that the project prices counts, and otherwise the first that has a list price.
 */
export type Pricing = (usage: Billed, names: readonly (string | undefined)[], only?: 'project') => number | null;

export function costAt(price: ModelPrice, usage: Billed): number {
  const { cache_write_1h = 0, web_searches = 0 } = usage;
  const writePrice = price.cache_write ?? price.input;
  const millions =
    usage.input * price.input +
    usage.cache_read * (price.cache_read ?? price.input) +
    (usage.cache_write - cache_write_1h) * writePrice +
    cache_write_1h * (price.cache_write_1h ?? writePrice) +
    (usage.output + usage.reasoning) * price.output;
  return millions / 1e6 + (web_searches * (price.web_searches ?? 0)) / 1000;
}

/** The project's price for `provider/model`, or for the model's name alone. */
export function projectPrice(prices: Record<string, ModelPrice>, model: string | undefined): ModelPrice | undefined {
  const name = [model, model?.slice(model.indexOf('/') + 1)].find((key) => key && Object.hasOwn(prices, key));
  return name ? prices[name] : undefined;
}

/** The project's prices, then the list prices bundled with genai-prices. It makes no request. */
export async function loadPricing(prices: Record<string, ModelPrice>): Promise<Pricing> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const listCost = (usage: Billed, model: string): number | undefined => {
    const slash = model.indexOf('/');
    const id = model.slice(slash + 1);
    const providerId = BEDROCK_ID.test(id) ? 'aws' : slash < 0 ? undefined : model.slice(0, slash);
    const counts = {
      input_tokens: usage.input + usage.cache_read + usage.cache_write,
      cache_read_tokens: usage.cache_read,
      cache_write_tokens: usage.cache_write,
      output_tokens: usage.output + usage.reasoning,
      ...(usage.cache_write_1h && { cache_write_1h_tokens: usage.cache_write_1h }),
      ...(usage.web_searches && { web_searches: usage.web_searches }),
    };
    // It throws for counts that contradict each other.
    return orUndefined(() => calcPrice(counts, id, { providerId })?.total_price);
  };
  return (usage, names, only) => {
    const price = names.map((name) => projectPrice(prices, name)).find(Boolean);
    if (price) return costAt(price, usage);
    for (const name of only ? [] : names) {
      const usd = name ? listCost(usage, name) : undefined;
      if (usd !== undefined) return usd;
    }
    return null;
  };
}

const SOME_TOKENS = { input: 1, cache_read: 0, cache_write: 0, output: 1, reasoning: 0 };

/** Whether bench can tell what a task's model calls cost, given that its harness reports their tokens. */
export function hasPrice({ agent }: ResolvedTask, harness: Harness, pricing: Pricing): boolean {
  // The harness's default model, like the one behind an alias, is known once it answers. The trial checks its price then.
  if (agent.model === undefined && contractOf(harness, agent.options).reports_cost) return true;
  if (agent.model !== undefined && harness.modelAliases?.includes(agent.model)) return true;
  return pricing(SOME_TOKENS, [agent.model]) !== null;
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
