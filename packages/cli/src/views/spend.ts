import type { Spend } from '@bench/report';
import type { Colors } from '../terminal/output.js';

export function spendCell({ total, at_least }: Spend, format: (amount: number) => string, colors: Colors): string {
  if (total !== null) return format(total);
  return at_least === null ? colors.dim('unknown') : `≥ ${format(at_least)}`;
}
