import type { HarnessContract } from '../contract/contract.js';
import type { Pricing } from '../host/pricing.js';
import { MAX_ANSWER_BYTES } from '../limits/bounds.js';
import type { RecordedEvent } from '../records/events.js';
import type { Metrics } from '../records/result.js';
import { Tail } from '../records/tail.js';
import type { TokenTotals } from '../records/tokens.js';
import type { Tokens } from '../spi/usage.js';

type Usage = Extract<RecordedEvent, { type: 'usage' }>;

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

interface Spending {
  tokens: TokenTotals | null;
  usd: number;
  source: Metrics['cost_source'];
  /** Some call's tokens are unknown. */
  gap: boolean;
  /** Some call's tokens have no price, so the sum would understate. */
  unpriced: boolean;
}

const NOTHING_SPENT: Spending = { tokens: null, usd: 0, source: null, gap: false, unpriced: false };

/** Derives a trial's metrics and answer from its recorded events, while it runs or from storage. */
export class Tally {
  /** The model that answered the main agent. */
  model: string | undefined;
  private readonly said = new Tail(MAX_ANSWER_BYTES);
  private answerStep: number | undefined;
  private mainSteps = 0;
  private steps = 0;
  private stepsAwaitingUsage = 0;
  private failedCalls = 0;
  private unknown = 0;
  private spending = NOTHING_SPENT;
  private readonly calls = new Map<string, number>();

  constructor(
    private readonly contract: HarnessContract,
    private readonly pricing: Pricing,
    private readonly requestedModel: string | undefined,
  ) {}

  get answer(): string {
    return this.said.text();
  }

  add(event: RecordedEvent): void {
    if (event.after_limit) return;
    if ('model' in event && event.model && !event.subagent) this.model = event.model;
    switch (event.type) {
      case 'step':
        this.steps++;
        this.stepsAwaitingUsage++;
        if (!event.subagent) this.mainSteps++;
        break;
      case 'text':
        if (event.subagent || !event.text.trim()) break;
        this.say(event.text);
        break;
      case 'tool_call':
        this.calls.set(event.name, (this.calls.get(event.name) ?? 0) + 1);
        if (event.failed) this.failedCalls++;
        break;
      case 'usage':
        this.spending = this.spend(event.cumulative ? NOTHING_SPENT : this.spending, event);
        this.stepsAwaitingUsage = event.cumulative ? 0 : Math.max(0, this.stepsAwaitingUsage - 1);
        break;
      case 'unknown':
        this.unknown++;
    }
  }

  metrics(durationMs: number): Metrics {
    const { tokens, usd, source, gap, unpriced } = this.spending;
    const calls = [...this.calls].sort(([a], [b]) => (a < b ? -1 : 1));
    const reported = (count: number): number | null => (count > 0 || this.contract.reports_steps ? count : null);
    const priced = source !== null && !unpriced;
    return {
      step_count: reported(this.steps),
      tool_call_count: reported(calls.reduce((sum, [, count]) => sum + count, 0)),
      failed_tool_call_count: calls.length > 0 ? this.failedCalls : reported(0),
      tool_counts: Object.fromEntries(calls),
      unknown_event_count: this.unknown,
      tokens,
      usage_complete: tokens !== null && !gap && this.stepsAwaitingUsage === 0,
      cost_usd: priced ? Number(usd.toFixed(10)) : null,
      cost_source: priced ? source : null,
      duration_ms: durationMs,
    };
  }

  private say(text: string): void {
    if (this.answerStep === this.mainSteps) this.said.push(Buffer.from('\n'));
    else this.said.clear();
    this.said.push(Buffer.from(text));
    this.answerStep = this.mainSteps;
  }

  private spend(before: Spending, { tokens, cost_usd, model, subagent }: Usage): Spending {
    // The name that the task gave has the provider in it, and is the one that the project's prices use.
    const names = subagent ? [model, this.requestedModel] : [this.requestedModel, model ?? this.model];
    const listed = (used: Tokens): number | null => this.pricing(used, names[0]) ?? this.pricing(used, names[1]);
    const usd = cost_usd ?? (tokens && listed(tokens));
    const source = cost_usd === null || before.source === 'price_table' ? 'price_table' : 'harness';
    return {
      tokens: before.tokens && tokens ? addTokens(before.tokens, tokens) : (before.tokens ?? tokens),
      usd: before.usd + (usd ?? 0),
      source: usd === null ? before.source : source,
      gap: before.gap || tokens === null,
      unpriced: before.unpriced || (tokens !== null && usd === null),
    };
  }
}
