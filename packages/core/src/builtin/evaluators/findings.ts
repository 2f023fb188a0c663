import type { Verdict } from '../../spec/spi/evaluator.js';

const LISTED = 20;
const LINE_LENGTH = 300;

/** The first few, each cut short. */
export function listed(items: readonly string[], separator = '\n'): string {
  const shown = items.slice(0, LISTED).map((item) => item.slice(0, LINE_LENGTH));
  return [...shown, ...(items.length > LISTED ? [`and ${items.length - LISTED} more`] : [])].join(separator);
}

/** The verdict on some checks, scored by the share that hold. */
export function verdictOn(total: number, faults: readonly string[], allWell: string): Verdict {
  const passed = faults.length === 0;
  return { passed, score: 1 - faults.length / total, details: passed ? allWell : listed(faults) };
}
