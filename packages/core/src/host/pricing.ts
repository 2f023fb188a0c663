import type { ModelPrice, Tokens } from '../spec/spi/usage.js';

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
