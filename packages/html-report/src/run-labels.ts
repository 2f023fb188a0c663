import type { RunRecord } from '@bench/core/records';

/** A short name for each of several runs, given oldest first. One run alone has none. */
export function labelsOf(runs: readonly RunRecord[]): (string | null)[] {
  if (runs.length <= 2) return runs.length === 2 ? ['old', 'new'] : [null];
  const dates = runs.map(({ started_at }) => started_at.slice(0, 10));
  return new Set(dates).size === runs.length ? dates : runs.map((_, index) => `run ${index + 1}`);
}

export function labelled(arm: string, label: string | null): string {
  return label ? `${arm} (${label})` : arm;
}
