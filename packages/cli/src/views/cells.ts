import { percent } from '@bench/core/figures';
import type { Spend } from '@bench/report';
import type { Colors } from '../terminal/output.js';

/** An arm's pass rate, marked when too few of its trials were graded for it to be ranked. */
export function rateCell({ pass_rate, ranked }: { pass_rate: number | null; ranked: boolean }, colors: Colors): string {
  if (pass_rate === null) return colors.dim('-');
  return ranked ? colors.bold(percent(pass_rate)) : colors.yellow(`${percent(pass_rate)} (not ranked)`);
}

export function spendCell({ total, at_least }: Spend, format: (amount: number) => string, colors: Colors): string {
  if (total !== null) return format(total);
  return at_least === null ? colors.dim('unknown') : `≥ ${format(at_least)}`;
}
