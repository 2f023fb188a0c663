import { counted, percent } from '@bench/core/figures';
import { holdsZero } from './decision.js';
import type { Effect } from './effects.js';
import { levelOf, signed, span } from './verdict.js';

/** A matrix's effects in the words that the terminal, the Markdown report and the page share. */
export interface EffectTable {
  /** Of the cells after each row's factor and change. */
  head: string[];
  rows: (Pick<Effect, 'factor' | 'a' | 'b' | 'verdict' | 'difference' | 'interval'> & { cells: string[] })[];
  /** How to read it. */
  note: string;
}

export function effectTable(effects: readonly Effect[]): EffectTable {
  const contrasts = effects.filter(({ pairs }) => pairs.length > 0).length;
  const widened = contrasts > 1 ? ` Intervals are widened for the ${counted(contrasts, 'effect')}.` : '';
  return {
    head: ['pass rate', 'points', `${levelOf(effects[0]?.confidence ?? 0)} interval`, 'pairs', 'verdict'],
    rows: effects.map((effect) => {
      const { factor, a, b, verdict, a_rate, b_rate, difference, interval, pairs } = effect;
      const cells = [
        a_rate === null || b_rate === null ? '-' : `${percent(a_rate)} → ${percent(b_rate)}`,
        difference === null ? '-' : signed(difference),
        interval ? span(interval) : '-',
        String(pairs.length),
        verdictOf(effect),
      ];
      return { factor, a, b, verdict, difference, interval, cells };
    }),
    note: `Each effect is paired by task, over the pairs of arms that differ in that factor alone.${widened}`,
  };
}

function verdictOf({ verdict, pairs, interval }: Effect): string {
  if (verdict === 'incomparable') return pairs.length > 0 ? 'not graded' : 'no such pair';
  return verdict === 'undecided' && interval && !holdsZero(interval) ? 'undecided: trials are missing' : verdict;
}
