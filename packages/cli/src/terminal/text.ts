import { stripVTControlCharacters } from 'node:util';
import measure from 'fast-string-truncated-width';

/** Strips terminal escapes and control characters from untrusted text. Line ends and tabs stay. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '');
}

/** Printable text on one line of at most `width` columns. */
export function oneLine(text: string, width = Number.POSITIVE_INFINITY): string {
  const line = printable(text).replace(/\s+/g, ' ').trim();
  const { truncated, index } = measure(line, { limit: width, ellipsis: '…' });
  return truncated ? `${line.slice(0, index)}…` : line;
}
