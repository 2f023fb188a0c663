import { appendFileSync, closeSync, createReadStream, openSync } from 'node:fs';
import { join } from 'node:path';
import { type RecordedEvent, recordedEventSchema } from '../../spec/stored/events.js';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import { collectGarbageAfter } from '../../system/data/memory.js';
import { splitLines } from '../../system/text/lines.js';

/** A file of evidence that grows while the agent runs. */
interface Log {
  write(data: Buffer | string): void;
  close(): void;
}

/** Writes are synchronous, so a crash loses no buffered data and a fast agent cannot outrun the disk. */
export function openLog(file: string | Buffer, flags: 'w' | 'a' = 'w'): Log {
  const descriptor = openSync(file, flags);
  return { write: (data) => appendFileSync(descriptor, data), close: () => closeSync(descriptor) };
}

export function eventLine(event: RecordedEvent): string {
  const json = JSON.stringify({ format_version: FORMAT_VERSION, ...event });
  // Some readers take these two for line ends, and JSON allows them raw.
  return `${json.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}

/** Reads a trial's events. With `type`, it skips lines that cannot be of that type; other types may still come. */
export async function* readEvents(trialDir: string, type?: RecordedEvent['type']): AsyncGenerator<RecordedEvent> {
  for await (const line of linesOf(join(trialDir, 'events.jsonl'))) {
    if (!type || line.includes(`"type":"${type}"`)) yield recordedEventSchema.parse(JSON.parse(line));
    collectGarbageAfter(line);
  }
}

/** Reads a file line by line. readline is not used: it reads a thousand lines ahead, however long they are. */
export async function* linesOf(file: string): AsyncGenerator<string> {
  const ready: string[] = [];
  const lines = splitLines((line) => ready.push(line), Number.POSITIVE_INFINITY);
  for await (const chunk of createReadStream(file)) {
    lines.push(chunk);
    yield* ready.splice(0);
  }
  lines.end();
  yield* ready;
}
