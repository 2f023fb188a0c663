import type { ToolCallRecord } from '@bench/core/records';
import type { Observation, Step, StepMetrics, ToolCall } from './format.js';
import { inclusive } from './metrics.js';
import type { Turn } from './turns.js';

interface Setting {
  /** The trajectory of the subagent that a call started. */
  started?: ReadonlyMap<ToolCallRecord, string>;
  /** The completion counts may be placeholders, which only the trial's totals corrected. */
  provisional?: boolean;
}

export function agentStep(turn: Turn, step_id: number, { started, provisional }: Setting): Step {
  const calls = turn.calls.toSorted((one, other) => one.ordinal - other.ordinal);
  const called = calls.length > 0;
  return {
    step_id,
    source: 'agent',
    message: turn.texts.join('\n'),
    model_name: turn.usage?.model,
    reasoning_content: turn.thoughts.join('\n') || undefined,
    tool_calls: called ? calls.map(toolCall) : undefined,
    observation: called ? { results: calls.map((call) => observation(call, started?.get(call))) } : undefined,
    metrics: metricsOf(turn, provisional),
    llm_call_count: turn.isModelCall ? 1 : undefined,
    extra: { at_ms: turn.at_ms, after_limit: turn.afterLimit || undefined },
  };
}

function metricsOf({ usage }: Turn, provisional = false): StepMetrics | undefined {
  if (!usage || (usage.tokens === null && usage.cost_usd === null)) return undefined;
  const metrics = inclusive(usage.tokens, usage.cost_usd);
  if (!provisional) return metrics;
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

export function isCut({ output_bytes, output_preview }: ToolCallRecord): boolean {
  return Buffer.byteLength(output_preview) < output_bytes;
}

function observation(call: ToolCallRecord, trajectory_id: string | undefined): Observation {
  const { id, status, failed, exit_code, output_bytes, output_preview } = call;
  return {
    source_call_id: id,
    content: status === 'unresolved' ? undefined : output_preview,
    subagent_trajectory_ref: trajectory_id ? [{ trajectory_id }] : undefined,
    extra: { status, failed, exit_code, output_bytes, truncated: isCut(call) },
  };
}
