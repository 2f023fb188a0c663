import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withFolderLock, writeTextSync } from '@bench/core/records';
import type { HistoryEntry } from '@bench/core/spi';
import { messageOf } from '@bench/core/system';
import { groupsOf, replaceRuns } from './entries.js';
import { formatEntries, historyFiles, monthFile, monthOf, pendingFile, readEntries } from './files.js';

/** About five seconds. */
const LOCK_TRIES = 100;

/**
 * Puts whole runs in the history, each in place of its earlier entries. They go to a pending file first, which needs
 * no lock and counts as history at once, so nothing that goes wrong with a month's file can lose them.
 * @returns what kept pending files from joining their months' files
 */
export async function recordEntries(dir: string, entries: readonly HistoryEntry[]): Promise<string[]> {
  const months = groupsOf(
    entries.map((entry) => ({ entry, month: monthOf(entry) })),
    'month',
  );
  for (const group of months) {
    const file = join(dir, pendingFile(group[0].month));
    mkdirSync(dirname(file), { recursive: true });
    writeTextSync(file, formatEntries(group.map(({ entry }) => entry)));
  }
  if (!historyFiles(dir).some(({ pending }) => pending)) return [];
  try {
    return await withFolderLock(dir, LOCK_TRIES, async () => foldPending(dir));
  } catch (error) {
    return [messageOf(error)];
  }
}

/** Synchronous, since the lock keeps out other processes only. */
function foldPending(dir: string): string[] {
  const faults = new Set<string>();
  for (const { name, month } of historyFiles(dir).filter(({ pending }) => pending)) {
    const file = join(dir, monthFile(month));
    try {
      const before = existsSync(file) ? readEntries(file) : [];
      const text = formatEntries(replaceRuns(before, readEntries(join(dir, name))));
      if (text !== formatEntries(before)) writeTextSync(file, text);
      rmSync(join(dir, name));
    } catch (error) {
      faults.add(messageOf(error));
    }
  }
  return [...faults];
}
