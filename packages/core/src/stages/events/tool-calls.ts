import type { AgentEvent } from '../../spec/spi/events.js';
import type { RecordedEvent, ToolCallRecord } from '../../spec/stored/events.js';
import { preview, sha256 } from '../../system/text/digest.js';

const TITLE_LENGTH = 200;

export type ToolStart = Extract<AgentEvent, { type: 'tool_start' }> & {
  ordinal: number;
  atMs: number;
  afterLimit: boolean;
};
type ToolEnd = Extract<AgentEvent, { type: 'tool_end' }> & { atMs: number };

export function toolStartRecord(name: string, start: ToolStart): Extract<RecordedEvent, { type: 'tool_start' }> {
  const { target = {} } = start;
  const title = target.command || target.skill || target.glob || target.paths?.join(', ') || start.name;
  return {
    type: 'tool_start',
    at_ms: start.atMs,
    subagent: start.subagent,
    after_limit: start.afterLimit || undefined,
    ordinal: start.ordinal,
    id: start.id,
    name,
    native_name: start.name,
    title: preview(title, TITLE_LENGTH),
  };
}

/** Joins a call's start and end events into one record. */
export function toolCallRecord(name: string, start: ToolStart, end: ToolEnd | undefined): ToolCallRecord {
  const status = end?.status ?? 'unresolved';
  const output = end?.output ?? '';
  return {
    ...toolStartRecord(name, start),
    type: 'tool_call',
    ...(end?.title && { title: preview(end.title, TITLE_LENGTH) }),
    ended_at_ms: end?.atMs,
    status,
    failed: status === 'error' || status === 'refused' || Boolean(end?.exitCode),
    input: start.input ?? null,
    target: start.target ?? {},
    metadata: end?.metadata ?? {},
    exit_code: end?.exitCode ?? null,
    output_bytes: Buffer.byteLength(output),
    output_sha256: sha256(output),
    output_preview: preview(output),
    output,
  };
}
