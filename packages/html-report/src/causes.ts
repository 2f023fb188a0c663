import type { Cause } from '@bench/report';
import type { CauseRow, Results } from './data.js';
import type { ShownRow } from './trials.js';

const CAUSES_LISTED = 200;

/** @param arms the rows of each arm */
export function causeRows(arms: readonly ShownRow[][]): Pick<Results, 'causes' | 'causes_left_out'> {
  const found = new Map<string, { cause: Cause; trials: { arm: number; row: ShownRow }[] }>();
  for (const [arm, rows] of arms.entries()) {
    for (const row of rows) {
      for (const cause of row.causes) {
        const entry = found.get(cause.key) ?? { cause, trials: [] };
        found.set(cause.key, entry);
        entry.trials.push({ arm, row });
      }
    }
  }
  // Tests that always fail together, as when their file does not load, make one row.
  const merged = new Map<string, CauseRow>();
  for (const { cause, trials } of found.values()) {
    const group =
      cause.kind === 'test' ? trials.map(({ arm, row }) => `${arm}/${row.task_id}/${row.trial}`).join() : cause.key;
    const first = merged.get(group);
    if (first) first.further_tests++;
    else {
      const counts = arms.map((_, index) => trials.filter(({ arm }) => arm === index).length);
      merged.set(group, {
        ...cause,
        further_tests: 0,
        counts,
        tasks: new Set(trials.map(({ row }) => row.task_id)).size,
      });
    }
  }
  const total = ({ counts }: CauseRow): number => counts.reduce((sum, count) => sum + count, 0);
  const rows = [...merged.values()].sort((a, b) => total(b) - total(a));
  return { causes: rows.slice(0, CAUSES_LISTED), causes_left_out: Math.max(0, rows.length - CAUSES_LISTED) };
}
