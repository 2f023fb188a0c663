import { stripVTControlCharacters } from 'node:util';

const LINE_LENGTH = 1000;
const TEXT_LENGTH = 20_000;

const TRACEBACK = /Traceback \(most recent call last\):\s*$/;
const CRASH =
  /^(panic: |fatal error: |thread '.*panicked at|Exception in thread "|Unhandled exception|Uncaught |PHP Fatal error: )|UnhandledPromiseRejection/;
const THROWN = /(Error|Exception)( \[\w+\])?(:|$)/;
const FRAME = /^\s+at \S.*(:\d+|\))( \{)?$/;
/** The last line of Node's report of an uncaught value, even one that has no stack. */
const NODE_FOOTER = /^Node\.js v\d+\.\d+\.\d+$/;
/** How far an error's message may lie above its first frame. */
const MESSAGE_LINES = 30;

export type Lines = Iterable<string> | AsyncIterable<string>;

interface Exception {
  headline: string;
  /** With its stack. */
  text: string;
}

/** Finds stack traces and crash reports. The word "error" alone is neither. */
export async function* exceptionsIn(lines: Lines): AsyncIterable<Exception> {
  let open: (Exception & { isPython: boolean }) | undefined;
  let recent: string[] = [];
  let sinceLast = Infinity;
  for await (const raw of lines) {
    const line = stripVTControlCharacters(raw.slice(0, LINE_LENGTH));
    if (open) {
      const isIndented = /^(\s|Caused by: )/.test(line);
      if ((isIndented || open.isPython) && open.text.length < TEXT_LENGTH) open.text += `\n${line}`;
      if (isIndented) continue;
      const { isPython, headline, text } = open;
      // Python names the exception last.
      yield { headline: (isPython && line) || headline, text };
      open = undefined;
      sinceLast = 0;
      if (isPython && !TRACEBACK.test(line)) continue;
    }
    sinceLast++;
    recent = [...recent.slice(-MESSAGE_LINES), line];
    const isPython = TRACEBACK.test(line);
    let start = isPython || CRASH.test(line) ? recent.length - 1 : -1;
    if (start < 0 && FRAME.test(line)) start = recent.findLastIndex((above) => THROWN.test(above));
    if (start < 0 && NODE_FOOTER.test(line) && sinceLast > MESSAGE_LINES) {
      start = Math.min(recent.findLastIndex((above) => /^\s*\^+$/.test(above)) + 1, recent.length - 1);
    }
    if (start < 0) continue;
    open = { headline: recent[start]?.trim() || line, text: recent.slice(start).join('\n'), isPython };
    recent = [];
  }
  if (open) yield open;
}
