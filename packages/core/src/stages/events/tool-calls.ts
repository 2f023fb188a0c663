import type { AgentEvent } from '../../spec/spi/events.js';
import type { ToolCallRecord } from '../../spec/stored/events.js';
import { preview, sha256 } from '../../system/text/digest.js';

const TITLE_LENGTH = 200;

export type ToolStart = Extract<AgentEvent, { type: 'tool_start' }> & {
  ordinal: number;
  atMs: number;
  afterLimit: boolean;
};
export type ToolEnd = Extract<AgentEvent, { type: 'tool_end' }>;

/** Joins a call's start and end events into one record, which has only a preview of the output. */
export function toolCallRecord(name: string, start: ToolStart, end: ToolEnd | undefined): ToolCallRecord {
  const { target = {} } = start;
  const status = end?.status ?? 'unresolved';
  const output = end?.output ?? '';
  const title = end?.title || target.command || target.skill || target.glob || target.paths?.join(', ') || start.name;
  return {
    type: 'tool_call',
    at_ms: start.atMs,
    subagent: start.subagent,
    after_limit: start.afterLimit || undefined,
    ordinal: start.ordinal,
    id: start.id,
    name,
    native_name: start.name,
    status,
    failed: status === 'error' || status === 'refused' || Boolean(end?.exitCode),
    title: preview(title, TITLE_LENGTH),
    input: start.input ?? null,
    target,
    metadata: end?.metadata ?? {},
    exit_code: end?.exitCode ?? null,
    output_bytes: Buffer.byteLength(output),
    output_sha256: sha256(output),
    output_preview: preview(output),
  };
}
