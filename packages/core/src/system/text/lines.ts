import { MAX_LINE_BYTES } from './bounds.js';

const LINE_FEED = 0x0a;
const OVERLONG_KEPT_BYTES = 2 ** 16;

interface LineSplitter {
  push(chunk: Buffer): void;
  end(): void;
}

/**
 * Splits on LF alone, since U+2028 can stand raw inside JSON, and skips blank lines. Of a line past the limit only
 * the start is kept, and `whole` is false.
 */
export function splitLines(onLine: (line: string, whole: boolean) => void, limit = MAX_LINE_BYTES): LineSplitter {
  // One buffer serves every line, so that chunks are freed at once however many a line takes.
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
