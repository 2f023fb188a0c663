import type { AgentEvent, Tokens } from '@bench/core/spi';
import { ToolCalls } from './calls.js';
import type { Item, RawItem, Usage } from './output.js';

/** Codex's input count includes the cache, and its output count includes reasoning. */
function tokensOf(usage: Usage): Tokens {
  return {
    input: Math.max(0, usage.inputTokens - usage.cachedInputTokens - usage.cacheWriteInputTokens),
    cache_read: usage.cachedInputTokens,
    cache_write: usage.cacheWriteInputTokens,
    output: Math.max(0, usage.outputTokens - usage.reasoningOutputTokens),
    reasoning: usage.reasoningOutputTokens,
  };
}

function argumentsOf(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

/** One agent's conversation with the model. A step opens with the first part of a reply, and closes with its usage. */
export class Thread {
  readonly calls: ToolCalls;
  /** The turn that is running. */
  turnId: string | undefined;
  private inStep = false;
  private compacting = false;

  constructor(
    private readonly subagent: string | undefined,
    public model: string | undefined,
  ) {
    this.calls = new ToolCalls(subagent);
  }

  itemStarted(item: Item): AgentEvent[] {
    if (item.type === 'contextCompaction') this.compacting = true;
    // A search has no query until it is over.
    return 'id' in item && item.type !== 'webSearch' ? this.calls.itemStarted(item) : [];
  }

  itemCompleted(item: Item): AgentEvent[] {
    const { subagent } = this;
    switch (item.type) {
      case 'agentMessage':
        return [...this.step(), { type: 'text', text: item.text, subagent }];
      case 'reasoning': {
        const text = [...item.summary, ...item.content].join('\n');
        return text ? [...this.step(), { type: 'reasoning', text, subagent }] : this.step();
      }
      case 'contextCompaction':
        this.compacting = false;
        return [];
      case 'subAgentActivity':
        return [];
      case 'webSearch':
        // Outside a script the provider searches, as part of a reply.
        return [...(this.calls.inScript ? [] : this.step()), ...this.calls.itemCompleted(item)];
      default:
        return this.calls.itemCompleted(item);
    }
  }

  rawItem(item: RawItem): AgentEvent[] {
    switch (item.type) {
      case 'function_call': {
        const name = item.namespace?.startsWith('mcp__') ? `${item.namespace}__${item.name}` : item.name;
        return [...this.step(), ...this.calls.requested(item.call_id, name, argumentsOf(item.arguments))];
      }
      case 'custom_tool_call':
        return [...this.step(), ...this.calls.requested(item.call_id, item.name, item.input)];
      case 'tool_search_call':
        return [...this.step(), ...this.calls.requested(item.call_id, 'tool_search', item.arguments)];
      default:
        return item.call_id ? this.calls.answered(item.call_id, 'output' in item ? item.output : '') : [];
    }
  }

  replied(usage: Usage | null): AgentEvent[] {
    const step = this.step();
    this.inStep = false;
    return [...step, { type: 'usage', tokens: usage && tokensOf(usage), model: this.model, subagent: this.subagent }];
  }

  private step(): AgentEvent[] {
    if (this.inStep || this.compacting) return [];
    this.inStep = true;
    return [{ type: 'step', subagent: this.subagent }];
  }
}
