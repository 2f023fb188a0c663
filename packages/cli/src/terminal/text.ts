import { stripVTControlCharacters } from 'node:util';

/** Strips terminal escapes and control characters from untrusted text. Line ends and tabs stay. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '');
}

/** Printable text on one line of at most `width` characters. */
export function oneLine(text: string, width = Number.POSITIVE_INFINITY): string {
  const line = printable(text).replace(/\s+/g, ' ').trim();
  return line.length > width ? `${line.slice(0, width - 1).replace(/\p{Surrogate}$/u, '')}…` : line;
}
