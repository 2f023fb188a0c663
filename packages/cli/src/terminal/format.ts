import { isAbsolute, relative, sep } from 'node:path';
import { grouped } from '@bench/core/figures';
import { withoutEscapes } from '@bench/core/system';
import measure from 'fast-string-truncated-width';
import stringWidth from 'fast-string-width';

const VALUE_WIDTH = 60;

export function tokenCount(tokens: number): string {
  return tokens < 1e6 ? grouped(tokens) : `${(tokens / 1e6).toFixed(2)}M`;
}

/** Relative to the current folder when it lies within it. */
export function shortPath(path: string): string {
  const within = relative(process.cwd(), path);
  return oneLine(within.split(sep)[0] === '..' || isAbsolute(within) ? path : within || '.');
}

/** A setting's value on one short line, much as YAML would have it. */
export function settingValue(value: unknown): string {
  const word = (item: unknown): string => {
    if (typeof item !== 'string') return JSON.stringify(item);
    return isAbsolute(item) ? shortPath(item) : item;
  };
  return oneLine(Array.isArray(value) ? `[${value.map(word).join(', ')}]` : word(value), VALUE_WIDTH);
}

/** Strips terminal escapes and control characters from untrusted text. Line ends and tabs stay. */
export function printable(text: string): string {
  return withoutEscapes(text).replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '');
}

/** Printable text on one line of at most `width` columns. */
export function oneLine(text: string, width = Number.POSITIVE_INFINITY): string {
  const line = printable(text).replace(/\s+/g, ' ').trim();
  const { truncated, index } = measure(line, { limit: width, ellipsis: '…' });
  return truncated ? `${line.slice(0, index)}…` : line;
}

/** Lines with the cells in columns. Cells may be coloured; `right` says which columns hold figures. */
export function table(
  rows: readonly (readonly string[])[],
  { indent = 0, right = () => false }: { indent?: number; right?: (column: number) => boolean } = {},
): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
    return right(column) ? gap + cell : cell + gap;
  };
  return rows.map((row) => `${' '.repeat(indent)}${row.map(pad).join('  ')}`.trimEnd());
}
