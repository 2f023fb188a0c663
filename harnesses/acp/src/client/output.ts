import { TransformStream } from 'node:stream/web';
import type { Report } from './protocol.js';

const NEWLINE = 0x0a;

export function report(bench: Report): void {
  process.stdout.write(`${JSON.stringify({ bench })}\n`);
}

/** Prints the agent's output as it passes, since that is the evidence. Only whole lines, so that no report splits one. */
export function echoLines(): TransformStream<Uint8Array, Uint8Array> {
  let unfinished: Uint8Array[] = [];
  return new TransformStream({
    transform(chunk, controller) {
      const end = chunk.lastIndexOf(NEWLINE) + 1;
      if (end > 0) {
        process.stdout.write(Buffer.concat([...unfinished, chunk.subarray(0, end)]));
        unfinished = [];
      }
      if (end < chunk.length) unfinished.push(chunk.subarray(end));
      controller.enqueue(chunk);
    },
    flush() {
      if (unfinished.length > 0) process.stdout.write(Buffer.concat([...unfinished, Buffer.of(NEWLINE)]));
    },
  });
}
