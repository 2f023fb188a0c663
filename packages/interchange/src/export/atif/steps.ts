import type { RecordedEvent, ToolCallRecord } from '@bench/core/records';
import type { CallUsage, Turn } from '@bench/core/transcript';
import type { Observation, Step, StepMetrics, ToolCall } from './format.js';
import { inclusive } from './metrics.js';

interface Setting {
  /** The trajectory of the subagent that a call started. */
  startedBy?(call: ToolCallRecord): string | undefined;
  /** The completion counts may be placeholders, which only the trial's totals corrected. */
  provisional?: boolean;
}

export function stepOf(turn: Turn<RecordedEvent>, step_id: number, { startedBy, provisional }: Setting): Step {
  const said = (type: 'user' | 'text' | 'reasoning'): string =>
    turn.events.flatMap((event) => (event.type === type ? event.text : [])).join('\n');
  if (turn.kind === 'user') return { step_id, source: 'user', message: said('user') };
  const calls = turn.events.filter((event) => event.type === 'tool_call').sort((a, b) => a.ordinal - b.ordinal);
  const called = calls.length > 0;
  return {
    step_id,
    source: 'agent',
    message: said('text'),
    model_name: turn.usage?.model,
    reasoning_content: said('reasoning') || undefined,
    tool_calls: called ? calls.map(toolCall) : undefined,
    observation: called ? { results: calls.map((call) => observation(call, startedBy?.(call))) } : undefined,
    metrics: metricsOf(turn.usage, provisional),
    llm_call_count: turn.kind === 'model_call' ? 1 : undefined,
    extra: { at_ms: turn.at_ms, after_limit: turn.afterLimit || undefined },
  };
}

function metricsOf(usage: CallUsage | undefined, provisional = false): StepMetrics | undefined {
  if (!usage || (usage.tokens === null && usage.cost_usd === null)) return undefined;
  const metrics = inclusive(usage.tokens, usage.cost_usd);
  // What the gateway counted is never a placeholder.
  if (!provisional || usage.call !== undefined) return metrics;
  return { ...metrics, completion_tokens: undefined, extra: { ...metrics.extra, reasoning_tokens: undefined } };
}

function toolCall({ id, name, native_name, input, after_limit }: ToolCallRecord): ToolCall {
  const isObject = typeof input === 'object' && !Array.isArray(input);
  return {
    tool_call_id: id,
    function_name: native_name,
    arguments: isObject ? (input ?? {}) : { input },
    extra: { canonical_name: name, after_limit },
  };
}

function observation(call: ToolCallRecord, trajectory_id: string | undefined): Observation {
  const { id, status, failed, exit_code, output_bytes, output_preview, output } = call;
  return {
    source_call_id: id,
    content: status === 'unresolved' ? undefined : (output ?? output_preview),
    subagent_trajectory_ref: trajectory_id ? [{ trajectory_id }] : undefined,
    extra: { status, failed, exit_code, output_bytes, truncated: output === undefined },
  };
}
