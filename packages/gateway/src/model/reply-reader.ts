import { createParser } from 'eventsource-parser';
import { parseJson } from '../wires/fields.js';
import type { Reply, Wire } from '../wires/wire.js';

export const isEventStream = (contentType: string | undefined): boolean => /event-stream/i.test(contentType ?? '');

/** Reads a successful response as it passes, streamed or not. */
export class ReplyReader {
  readonly reply: Reply = {};
  private readonly chunks: Buffer[] = [];
  private readonly decoder = new TextDecoder();
  private readonly parser;
  size = 0;

  constructor(
    private readonly wire: Wire,
    contentType: string | undefined,
  ) {
    this.parser = isEventStream(contentType)
      ? createParser({ onEvent: ({ data }) => wire.readReply(this.reply, parseJson(data) ?? data) })
      : undefined;
  }

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    this.parser?.feed(this.decoder.decode(chunk, { stream: true }));
  }

  end(): void {
    // A server may end its last event without the blank line.
    if (this.parser) this.parser.feed('\n\n');
    else for (const event of [parseJson(this.text())].flat()) this.wire.readReply(this.reply, event);
  }

  text(): string {
    return Buffer.concat(this.chunks).toString();
  }
}
