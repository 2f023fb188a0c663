import stringWidth from 'fast-string-width';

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
