import type { HistoryEntry } from '@bench/core/spi';

/** Compares by code unit, so that the order is the same in every locale. */
export function by<Row>(...keys: (keyof Row)[]): (a: Row, b: Row) => number {
  return (a, b) => {
    const key = keys.find((name) => a[name] !== b[name]);
    if (key === undefined) return 0;
    return a[key] < b[key] ? -1 : 1;
  };
}

export function groupsOf<Row>(rows: readonly Row[], ...keys: (keyof Row)[]): [Row, ...Row[]][] {
  const groups = new Map<string, [Row, ...Row[]]>();
  for (const row of rows) {
    const key = JSON.stringify(keys.map((name) => row[name]));
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return [...groups.values()];
}

/** The entry's verdict, unless its missing trials could have changed it. */
export function settledVerdict({ verdict, provisional }: HistoryEntry): HistoryEntry['verdict'] {
  return provisional ? null : verdict;
}

/** Oldest first. A git merge may have duplicated an entry, and then the last copy is used. */
export function inOrder(entries: readonly HistoryEntry[]): HistoryEntry[] {
  return groupsOf(entries, 'run_id', 'task_id', 'arm')
    .flatMap((copies) => copies.slice(-1))
    .sort(by('time', 'run_id', 'task_id', 'arm'));
}

/** Each run in `newer` replaces all of that run's entries. */
export function replaceRuns(entries: readonly HistoryEntry[], newer: readonly HistoryEntry[]): HistoryEntry[] {
  const runs = new Set(newer.map((entry) => entry.run_id));
  return [...entries.filter((entry) => !runs.has(entry.run_id)), ...newer];
}
