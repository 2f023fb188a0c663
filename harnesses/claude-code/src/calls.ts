import type { AgentEvent, Tokens } from '@bench/core/spi';
import type { ModelUsage, Reply, StreamLine, Usage } from './output.js';

/** The output count includes thinking. Claude Code writes zeros when the server reported nothing. */
function tokensOf(usage: ModelUsage): Tokens | null {
  const completion = usage.outputTokens ?? 0;
  const reasoning = Math.min(usage.thinkingTokens ?? 0, completion);
  const tokens = {
    input: usage.inputTokens ?? 0,
    cache_read: usage.cacheReadInputTokens ?? 0,
    cache_write: usage.cacheCreationInputTokens ?? 0,
    output: completion - reasoning,
    reasoning,
  };
  return Object.values(tokens).some(Boolean) ? tokens : null;
}

/** The last event of a stream may leave out a count that has not changed since the first. */
function usageEvent({ model, usage: start }: Reply, end: Usage | undefined, subagent: string | undefined): AgentEvent {
  const tokens = tokensOf({
    inputTokens: end?.input_tokens || start?.input_tokens,
    cacheReadInputTokens: end?.cache_read_input_tokens || start?.cache_read_input_tokens,
    cacheCreationInputTokens: end?.cache_creation_input_tokens || start?.cache_creation_input_tokens,
    outputTokens: (end ?? start)?.output_tokens,
    thinkingTokens: (end ?? start)?.output_tokens_details?.thinking_tokens,
  });
  return { type: 'usage', tokens, model, subagent };
}

const UNKNOWN_USAGE: AgentEvent = { type: 'usage', tokens: null };

/** Counts each model call once, although its usage comes with every block of the reply and twice in the stream. */
export class ModelCalls {
  /** By agent, with undefined for the main one: the last reply that was counted as a step. */
  private readonly counted = new Map<string | undefined, string>();
  /** By agent: the reply whose stream has started and not ended. */
  private readonly streaming = new Map<string | undefined, Reply>();
  /** A call's usage was taken from the start of its stream, where the output count is only a placeholder. */
  private provisional = false;

  /** `ownCost`: use Claude Code's own cost for the main model, since the project gives no price for it. */
  constructor(private readonly ownCost: boolean) {}

  onStream({ event, parent_tool_use_id }: StreamLine): AgentEvent[] {
    const subagent = parent_tool_use_id ?? undefined;
    if (event.type === 'message_start' && event.message) {
      this.streaming.set(subagent, event.message);
      this.counted.delete(subagent);
      return [{ type: 'request' }];
    }
    const reply = this.streaming.get(subagent);
    if (event.type !== 'message_delta' || !reply) return [];
    this.streaming.delete(subagent);
    return [...this.step(reply, subagent), usageEvent(reply, event.usage, subagent)];
  }

  onBlock(reply: Reply, subagent: string | undefined): AgentEvent[] {
    const step = this.step(reply, subagent);
    if (step.length === 0 || this.streaming.get(subagent)?.id === reply.id) return step;
    // 2.1.358 shows no stream for a subagent, so its output is only known from the totals.
    this.streaming.delete(subagent);
    this.provisional = true;
    return [...step, usageEvent(reply, undefined, subagent)];
  }

  /** The totals hold subagents and compaction too. Each model is priced apart, the main agent's first. */
  onTotals(totals: Record<string, ModelUsage>, mainModel: string | undefined): AgentEvent[] {
    const models = Object.entries(totals).sort(([a], [b]) => Number(b === mainModel) - Number(a === mainModel));
    if (models.length > 0) this.provisional = false;
    return models.map(([model, usage], index) => {
      const isOwn = usage.costBasis !== 'unknown' && (this.ownCost || index > 0);
      const costUsd = (isOwn && usage.costUSD) || undefined;
      const whose = index === 0 ? { cumulative: true } : { model, subagent: model };
      return { type: 'usage', tokens: tokensOf(usage), costUsd, ...whose };
    });
  }

  /** Reports unknown usage when a stream was cut short, or no totals came to correct a placeholder. */
  end(): AgentEvent[] {
    return this.provisional || this.streaming.size > 0 ? [UNKNOWN_USAGE] : [];
  }

  private step({ id }: Reply, subagent: string | undefined): AgentEvent[] {
    if (this.counted.get(subagent) === id) return [];
    this.counted.set(subagent, id);
    return [{ type: 'step', subagent }];
  }
}
