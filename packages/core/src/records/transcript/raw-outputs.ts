import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ToolCallRecord } from '../../spec/stored/events.js';
import { tryParseJson } from '../../system/data/json.js';
import { sha256 } from '../../system/text/digest.js';
import { splitLines } from '../../system/text/lines.js';

const LINE_FEED = 0x0a;

/**
 * Release 1 stored only the start, size and digest of a tool's output. This finds the text with that digest in the
 * harness's raw log, so it needs no decoder and cannot take a wrong text.
 */
export class RawOutputs {
  private readonly file: string;
  /** Outputs are logged in the order of their calls' records, so no later one lies before this. */
  private start = 0;

  constructor(trialDir: string) {
    this.file = join(trialDir, 'stdout.log');
  }

  /** Undefined when the log does not have it. */
  async of(call: ToolCallRecord): Promise<string | undefined> {
    if (Buffer.byteLength(call.output_preview) >= call.output_bytes) return call.output_preview;
    if (!existsSync(this.file)) return undefined;
    let found: string | undefined;
    const lines = splitLines((line) => {
      if (line.length >= call.output_preview.length) found ??= outputIn(tryParseJson(line), call);
    });
    let [offset, lineStart] = [this.start, this.start];
    for await (const chunk of createReadStream(this.file, { start: offset })) {
      lines.push(chunk);
      if (found !== undefined) {
        this.start = lineStart;
        return found;
      }
      if (chunk.includes(LINE_FEED)) lineStart = offset + chunk.lastIndexOf(LINE_FEED) + 1;
      offset += chunk.length;
    }
    return undefined;
  }
}

function outputIn(line: unknown, { output_preview, output_bytes, output_sha256 }: ToolCallRecord): string | undefined {
  for (const text of candidatesIn(line)) {
    // A harness may put a heading before the output, or a note after it.
    const start = text.indexOf(output_preview);
    const bytes = start < 0 ? undefined : Buffer.from(text.slice(start)).subarray(0, output_bytes);
    if (bytes && sha256(bytes) === output_sha256) return bytes.toString();
  }
  return undefined;
}

/** Each string, and each list of text blocks as one text. */
function* candidatesIn(line: unknown): Generator<string> {
  const values = [line];
  for (const value of values) {
    if (typeof value === 'string') yield value;
    if (typeof value !== 'object' || value === null) continue;
    for (const inner of Object.values(value)) values.push(inner);
    if (!Array.isArray(value)) continue;
    const blocks = value.flatMap((block) => (typeof block?.text === 'string' ? block.text : []));
    if (blocks.length > 1) yield* [blocks.join('\n'), blocks.join('')];
  }
}
