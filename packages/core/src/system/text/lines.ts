import { MAX_LINE_BYTES } from './bounds.js';

const LINE_FEED = 0x0a;
const OVERLONG_KEPT_BYTES = 2 ** 16;

interface LineSplitter {
  push(chunk: Buffer): void;
  end(): void;
}

/**
 * Splits a stream into lines and skips blank ones. Only LF ends a line, since JSON may contain a raw U+2028. For a line
 * longer than `limit`, `onLine` gets only its start, and `whole` is false.
 */
export function splitLines(onLine: (line: string, whole: boolean) => void, limit = MAX_LINE_BYTES): LineSplitter {
  // Chunks are copied into one reused buffer, so each can be freed at once, even in the middle of a long line.
  let bytes = Buffer.alloc(0);
  let size = 0;
  const keep = (chunk: Buffer, start: number, end: number): void => {
    const needed = Math.min(limit, size + end - start);
    if (needed > bytes.length) bytes = Buffer.concat([bytes], Math.min(limit, 2 * needed));
    if (size < limit) chunk.copy(bytes, size, start, end);
    size += end - start;
  };
  const flush = (): void => {
    const whole = size <= limit;
    const line = bytes.toString('utf8', 0, whole ? size : Math.min(limit, OVERLONG_KEPT_BYTES));
    size = 0;
    if (!whole || line.trim()) onLine(line.endsWith('\r') ? line.slice(0, -1) : line, whole);
  };
  return {
    push(chunk) {
      let start = 0;
      for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
        keep(chunk, start, end);
        flush();
        start = end + 1;
        while (chunk[start] === LINE_FEED) start++;
      }
      keep(chunk, start, chunk.length);
    },
    end: flush,
  };
}
