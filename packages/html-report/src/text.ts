import { stripVTControlCharacters } from 'node:util';
import { grouped } from '@bench/core/figures';

/** Strips terminal escapes, and replaces other control characters and those that reorder text with U+FFFD. */
function readable(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll('\r\n', '\n')
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** Keeps both ends, since a program's output says what went wrong last. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  const gap = `[… ${grouped(text.length - length)} characters left out …]`;
  return `${text.slice(0, length / 2)}\n${gap}\n${text.slice(-length / 2)}`;
}

/** JSON in which every string is readable, and no longer than `length`. */
export function readableJson(value: unknown, length: number): string {
  return JSON.stringify(value, (_, part) => (typeof part === 'string' ? readable(clipped(part, length)) : part));
}
