import { appendFileSync, closeSync, createReadStream, openSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type RecordedEvent, recordedEventSchema } from './events.js';
import { FORMAT_VERSION } from './format.js';

/** A file of evidence that grows while the agent runs. */
export interface Log {
  write(data: Buffer | string): void;
  close(): void;
}

/** Writes are synchronous: nothing waits in memory for a crash to lose it, and a fast agent is held to the disk's pace. */
export function openLog(file: string | Buffer): Log {
  const descriptor = openSync(file, 'w');
  return { write: (data) => appendFileSync(descriptor, data), close: () => closeSync(descriptor) };
}

export function eventLine(event: RecordedEvent): string {
  const json = JSON.stringify({ format_version: FORMAT_VERSION, ...event });
  // Some readers take these two for line ends, and JSON allows them raw.
  return `${json.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}

/** Given a type, it parses only the lines that may be of it. */
export async function* readEvents(trialDir: string, type?: RecordedEvent['type']): AsyncGenerator<RecordedEvent> {
  const input = createReadStream(join(trialDir, 'events.jsonl'));
  try {
    for await (const line of createInterface({ input })) {
      if (!type || line.includes(`"type":"${type}"`)) yield recordedEventSchema.parse(JSON.parse(line));
    }
  } finally {
    input.destroy();
  }
}
