import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { type RecordedEvent, recordedEventSchema } from '../../spec/stored/events.js';
import { tryParseJson } from '../../system/data/json.js';
import { collectGarbageAfter } from '../../system/data/memory.js';
import { preview } from '../../system/text/digest.js';
import { splitLines } from '../../system/text/lines.js';
import { readEvents } from '../store/log.js';
import { RawOutputs } from './raw-outputs.js';

const LINE_FEED = 0x0a;

/** How far a trial's events have been read. */
export interface Position {
  /** Tells the files of a trial's attempts apart, since a retry puts a new one in the same place. */
  file: string;
  offset: number;
  /** The number of events before `offset`. */
  line: number;
}

/** An event with its place in the file, from 1. */
export type NumberedEvent = RecordedEvent & { line: number };

interface Batch {
  events: NumberedEvent[];
  next: Position;
}

/**
 * Reads a trial's events, each tool call with its whole output, in constant memory. It stops before a line that is still
 * being written. A damaged line becomes an `unknown` event. If `from` is of another attempt, it starts at line 1.
 */
export async function* readTranscript(trialDir: string, from?: Position): AsyncGenerator<Batch> {
  const path = join(trialDir, 'events.jsonl');
  const { ino, birthtimeMs } = statSync(path);
  const file = `${ino}-${Math.round(birthtimeMs)}`;
  let { offset, line } = from?.file === file ? from : { offset: 0, line: 0 };
  let atMs = 0;
  const raw = new RawOutputs(trialDir);
  const ready: string[] = [];
  const lines = splitLines((text) => ready.push(text), Number.POSITIVE_INFINITY);
  for await (const chunk of createReadStream(path, { start: offset })) {
    lines.push(chunk);
    offset += chunk.length;
    if (ready.length === 0) continue;
    const events: NumberedEvent[] = [];
    for (const text of ready.splice(0)) {
      const event = recordedEventSchema.safeParse(tryParseJson(text)).data ?? unknown(text, atMs);
      if (event.type === 'tool_call') event.output ??= await raw.of(event);
      atMs = event.at_ms;
      events.push(Object.assign(event, { line: ++line }));
      collectGarbageAfter(text);
    }
    const unread = chunk.length - chunk.lastIndexOf(LINE_FEED) - 1;
    yield { events, next: { file, offset: offset - unread, line } };
  }
}

function unknown(text: string, at_ms: number): RecordedEvent {
  return { type: 'unknown', at_ms, preview: preview(text) };
}

/** `readTranscript`, an event at a time. */
export async function* numberedEvents(trialDir: string): AsyncGenerator<NumberedEvent> {
  for await (const { events } of readTranscript(trialDir)) yield* events;
}

/** A finished trial's events with their whole outputs, for a verdict or an export. A damaged line throws. */
export async function* wholeEvents(trialDir: string): AsyncGenerator<RecordedEvent> {
  const raw = new RawOutputs(trialDir);
  for await (const event of readEvents(trialDir)) {
    if (event.type === 'tool_call') event.output ??= await raw.of(event);
    yield event;
  }
}
