import type { ModelRequest } from '../model/source.js';
import { isFields, parseJson } from '../wires/fields.js';

/** What harnesses write into prompts and tool results that differs each time: times, durations and random ids. */
const VOLATILE = [
  /\b\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?/g,
  /\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/g,
  /(?<=Wall time:? |duration_ms: |Chunk ID: |agentId: |to: '|sender=|"conversationId": +"|Conversation ID: |\/brain\/)[\w.]+/g,
  /\bses_\w+|bench-placeholder-\w+/g,
];

/** The text with a star for each of those. */
export const steady = (text: string): string => VOLATILE.reduce((rest, pattern) => rest.replace(pattern, '*'), text);

/** The fields of a request that identify a session or a message, and that the model is not shown. */
const UNSEEN_FIELD = /^(id|metadata|\w+_metadata\w*|prompt_cache_key|sessionId|create_time)$/;

/** A request as text that is the same whenever the model is shown the same. */
export function steadyRequest({ path, bytes }: ModelRequest): string {
  // A tool's parameter of such a name has a schema, with a type.
  const shown = (key: string, value: unknown): unknown =>
    UNSEEN_FIELD.test(key) && !(isFields(value) && 'type' in value)
      ? undefined
      : typeof value === 'string'
        ? steady(value)
        : value;
  return `${path}\n${JSON.stringify(parseJson(bytes.toString()), shown)}`;
}
