import type { Pricing } from '../../host/pricing.js';
import type { Tokens } from '../../spec/spi/usage.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import type { Metrics } from '../../spec/stored/result.js';
import type { TokenTotals } from '../../spec/stored/tokens.js';

type Usage = Pick<
  Extract<RecordedEvent, { type: 'usage' }>,
  'tokens' | 'cost_usd' | 'model' | 'subagent' | 'cumulative' | 'source'
>;

export function withTotal({ input, cache_read, cache_write, output, reasoning }: Tokens): TokenTotals {
  return {
    input,
    cache_read,
    cache_write,
    output,
    reasoning,
    total: input + cache_read + cache_write + output + reasoning,
  };
}

function addTokens(a: Tokens, b: Tokens): TokenTotals {
  return withTotal({
    input: a.input + b.input,
    cache_read: a.cache_read + b.cache_read,
    cache_write: a.cache_write + b.cache_write,
    output: a.output + b.output,
    reasoning: a.reasoning + b.reasoning,
  });
}

/** What some model calls have used so far. `usage_complete` is false when a call's tokens are unknown. */
export type Spending = Pick<Metrics, 'tokens' | 'usage_complete' | 'cost_usd' | 'cost_source'>;

const NOTHING = {
  tokens: null as TokenTotals | null,
  usd: 0,
  source: null as Metrics['cost_source'],
  hasUnknownTokens: false,
  hasUnpricedTokens: false,
};

/** Prices model calls and adds them up. A trial's metrics, its limits and the run's budget all read this one sum. */
export class Meter {
  private sum = NOTHING;
  /** The model that last answered the main agent. */
  private mainModel: string | undefined;

  constructor(
    private readonly pricing: Pricing,
    private readonly requestedModel?: string,
  ) {}

  get spending(): Spending {
    const { tokens, usd, source, hasUnknownTokens, hasUnpricedTokens } = this.sum;
    // A sum that leaves out some tokens would understate the cost.
    const isPriced = source !== null && !hasUnpricedTokens;
    return {
      tokens,
      usage_complete: tokens !== null && !hasUnknownTokens,
      cost_usd: isPriced ? Number(usd.toFixed(10)) : null,
      cost_source: isPriced ? source : null,
    };
  }

  add(event: RecordedEvent): void {
    if (event.after_limit) return;
    if ('model' in event && event.model && !event.subagent) this.mainModel = event.model;
    if (event.type === 'usage') this.addUsage(event);
  }

  /** The fields to change in a call's event where a price table decides its cost, so that its readers need none. */
  priceOf(usage: Usage): Partial<Usage> {
    const { usd, source } = this.costOf(usage);
    return source === 'price_table' && usd !== null ? { cost_usd: usd, source } : {};
  }

  addUsage(usage: Usage): void {
    const { tokens, cumulative } = usage;
    const before = cumulative ? NOTHING : this.sum;
    const { usd, source } = this.costOf(usage);
    this.sum = {
      tokens: before.tokens && tokens ? addTokens(before.tokens, tokens) : (before.tokens ?? tokens),
      usd: before.usd + (usd ?? 0),
      source: usd === null || before.source === 'price_table' ? before.source : source,
      hasUnknownTokens: before.hasUnknownTokens || tokens === null,
      hasUnpricedTokens: before.hasUnpricedTokens || (tokens !== null && usd === null),
    };
  }

  /** A call with a `source` has its price. In a harness's account, the project's price outranks the harness's own. */
  private costOf({ tokens, cost_usd, model, subagent, source }: Usage): {
    usd: number | null;
    source: Metrics['cost_source'];
  } {
    if (source) return { usd: cost_usd, source };
    // The name that the task gave has the provider in it, and is the one that the project's prices use.
    const names = subagent && model ? [model] : [this.requestedModel, model ?? this.mainModel];
    const own = tokens && this.pricing(tokens, names, 'project');
    if (own === null && cost_usd !== null) return { usd: cost_usd, source: 'harness' };
    const usd = own ?? (tokens && (this.pricing(tokens, names) ?? this.pricing(tokens, [this.requestedModel])));
    return { usd, source: 'price_table' };
  }
}
