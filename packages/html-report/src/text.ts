import { grouped } from '@bench/core/figures';
import { preview, withoutEscapes } from '@bench/core/system';
import type { Text } from './data.js';

const UNREADABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Strips terminal escapes. A carriage return ends a line, as when a progress bar is redrawn. Other control characters,
 * and those that reorder text, become U+FFFD.
 */
export function readable(text: string): string {
  if (text.search(UNREADABLE) < 0) return text;
  return withoutEscapes(text)
    .replace(/\r+\n?/g, '\n')
    .replace(UNREADABLE, '\ufffd');
}

/** Readable text of at most `length` characters. A cut keeps both ends, since a program says what went wrong last. */
export function shownText(raw: string, length: number): Text {
  const text = readable(raw);
  if (text.length <= length) return text;
  const end = text.slice(-length / 2).replace(/^[\uDC00-\uDFFF]/, '');
  return { start: preview(text, length / 2), end, length: text.length };
}

/** `shownText` as one string, which marks the cut. */
export function clipped(raw: string, length: number): string {
  const text = shownText(raw, length);
  if (typeof text === 'string') return text;
  const { start, end } = text;
  return `${start}\n[… ${grouped(text.length - start.length - end.length)} characters left out …]\n${end}`;
}

/** `shownText` of a stream, in bounded memory. */
export async function shownStream(chunks: AsyncIterable<string>, length: number): Promise<Text> {
  let [text, leftOut] = ['', 0];
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length < 4 * length) continue;
    leftOut += text.length - 2 * length;
    text = text.slice(0, length) + text.slice(-length);
  }
  const shown = shownText(text, length);
  return typeof shown === 'string' ? shown : { ...shown, length: shown.length + leftOut };
}

/** JSON in which every string is readable, and no longer than `length`. */
export function readableJson(value: unknown, length = Number.POSITIVE_INFINITY): string {
  return JSON.stringify(value, (_, part) => (typeof part === 'string' ? clipped(part, length) : part));
}
