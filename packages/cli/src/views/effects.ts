import { effectTable, type Summary } from '@bench/report';
import { oneLine, table } from '../terminal/format.js';
import type { Colors } from '../terminal/output.js';

/** What each factor of a matrix does to the pass rate. */
export function effectsView({ effects }: Summary, { dim, bold }: Colors): string[] {
  if (effects.length === 0) return [];
  const { head, rows, note } = effectTable(effects);
  const lines = rows.map(({ factor, a, b, cells }) => [bold(oneLine(factor)), oneLine(`${a} → ${b}`), ...cells]);
  const right = (column: number): boolean => column > 1 && column <= head.length;
  return [...table([['factor', 'change', ...head].map(dim), ...lines], { right }), dim(note)];
}
