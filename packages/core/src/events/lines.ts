const MAX_LINE_BYTES = 16 * 2 ** 20;
const LINE_FEED = 0x0a;

export interface LineSplitter {
  push(chunk: Buffer): void;
  end(): void;
}

/**
 * Splits on LF alone, since U+2028 can stand raw inside JSON, and skips blank lines. Of a line past the limit only
 * the start is kept, and `whole` is false.
 */
export function splitLines(onLine: (line: string, whole: boolean) => void, limit = MAX_LINE_BYTES): LineSplitter {
  let parts: Buffer[] = [];
  let size = 0;
  const keep = (part: Buffer): void => {
    if (size < limit) parts.push(part.subarray(0, limit - size));
    size += part.length;
  };
  const flush = (): void => {
    const line = Buffer.concat(parts).toString();
    const whole = size <= limit;
    parts = [];
    size = 0;
    if (line.trim()) onLine(line.endsWith('\r') ? line.slice(0, -1) : line, whole);
  };
  return {
    push(chunk) {
      let start = 0;
      for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
        keep(chunk.subarray(start, end));
        flush();
        start = end + 1;
      }
      keep(chunk.subarray(start));
    },
    end: flush,
  };
}
