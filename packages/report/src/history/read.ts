import { join } from 'node:path';
import type { HistoryEntry } from '@bench/core/spi';
import { messageOf } from '@bench/core/system';
import { inOrder, replaceRuns } from './entries.js';
import { historyFiles, readEntries } from './files.js';

export interface History {
  /** Real and scripted alike, oldest first. */
  entries: HistoryEntry[];
  /** Names each file that was left out, and says why. */
  faults: string[];
}

/** A folder that does not exist holds an empty history. */
export function readHistory(dir: string): History {
  let entries: HistoryEntry[] = [];
  const faults: string[] = [];
  for (const { name, pending } of historyFiles(dir)) {
    const file = join(dir, name);
    try {
      entries = pending ? replaceRuns(entries, readEntries(file)) : entries.concat(readEntries(file));
    } catch (error) {
      // Another bench has just moved it into the month's file.
      if (pending && !historyFiles(dir).some((still) => still.name === name)) return readHistory(dir);
      faults.push(messageOf(error));
    }
  }
  return { entries: inOrder(entries), faults };
}
