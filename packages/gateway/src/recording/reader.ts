import { at, countAt, isFields, parseJson, textAt } from '../wires/fields.js';
import { WIRES } from '../wires/routes.js';
import type { Prompt } from '../wires/wire.js';
import type { StoredCall } from './format.js';
import { bodyOf, RecordedLists } from './request.js';

/** A call of a recording, as far as a replay needs it. */
export interface RecordedCall {
  conversation: number;
  prompt: Prompt;
  /** Null for a call that got no whole response. */
  response: StoredCall['response'];
  isAnswered: boolean;
}

/** @throws for a line that is not one of a recording's, except a last one that a crash cut short */
export async function readRecording(lines: AsyncIterable<string> | Iterable<string>): Promise<RecordedCall[]> {
  const parts = new Map<unknown, unknown>();
  const lists = new RecordedLists();
  const calls: RecordedCall[] = [];
  let number = 0;
  let damaged: number | undefined;

  for await (const text of lines) {
    if (damaged) throw new Error(`line ${damaged} is damaged`);
    number++;
    const line = parseJson(text);
    const wire = WIRES.find(({ name }) => name === at(line, 'wire'));
    const [conversation, request] = [countAt(line, 'conversation'), at(line, 'request')];
    if (at(line, 'type') === 'part') parts.set(at(line, 'id'), at(line, 'value'));
    else if (wire && conversation && isFields(request)) {
      calls.push({
        conversation,
        prompt: wire.readPrompt(bodyOf(lists.partIdsOf(line), parts), textAt(line, 'path') ?? ''),
        response: at(line, 'outcome') === 'abandoned' ? null : responseOf(at(line, 'response')),
        isAnswered: at(line, 'outcome') === 'answered',
      });
    } else damaged = number;
  }
  return calls;
}

function responseOf(stored: unknown): StoredCall['response'] {
  const [status, headers] = [countAt(stored, 'status'), at(stored, 'headers')];
  if (!status || !isFields(headers)) return null;
  const named = Object.entries(headers).map(([name, value]) => [name, String(value)]);
  // Nothing is gained by waiting for a recorded rate limit.
  const noWait = status === 429 ? { 'retry-after-ms': '0' } : {};
  return { status, headers: { ...Object.fromEntries(named), ...noWait }, body: textAt(stored, 'body') ?? '' };
}
