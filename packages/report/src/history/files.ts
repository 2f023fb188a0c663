import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_VERSION, historyFileSchema, readDocument } from '@bench/core/records';
import type { HistoryEntry } from '@bench/core/spi';
import { BenchError, messageOf } from '@bench/core/system';
import { inOrder } from './entries.js';

const MOCK_FOLDER = 'mock';
const FILE_NAME = /^(\d{4}-\d\d)(\.pending-[\w-]+)?\.json$/;

/** The stem of an entry's file. Scripted runs have a folder of their own, which git can ignore. */
export const monthOf = ({ time, mock }: HistoryEntry): string => join(mock ? MOCK_FOLDER : '', time.slice(0, 7));

export const monthFile = (month: string): string => `${month}.json`;

let latest = 0;

/** A file name for entries not yet merged into the month's file. The names sort in order of creation. */
export function pendingFile(month: string): string {
  latest = Math.max(Date.now(), latest + 1);
  return `${month}.pending-${latest}-${randomUUID().slice(0, 6)}.json`;
}

/** Each month's file comes before its pending ones, which are newer. */
export function historyFiles(dir: string): { name: string; month: string; pending: boolean }[] {
  return ['', MOCK_FOLDER].flatMap((folder) =>
    namesIn(join(dir, folder)).flatMap((name) => {
      const [, month, pending] = FILE_NAME.exec(name) ?? [];
      return month ? [{ name: join(folder, name), month: join(folder, month), pending: pending !== undefined }] : [];
    }),
  );
}

function namesIn(dir: string): string[] {
  try {
    return existsSync(dir) ? readdirSync(dir).sort() : [];
  } catch (cause) {
    throw new BenchError(`The history in ${dir} cannot be read: ${messageOf(cause)}`, { cause });
  }
}

/** @throws BenchError naming the file */
export function readEntries(file: string): HistoryEntry[] {
  try {
    return readDocument(file, historyFileSchema).entries;
  } catch (error) {
    const isSyntax = error instanceof Error && error.cause instanceof SyntaxError;
    const lines = isSyntax ? readFileSync(file, 'utf8').split('\n') : [];
    const conflict = lines.findIndex((line) => /^\uFEFF?([<=>|])\1{6}/.test(line));
    if (conflict < 0) throw error;
    throw new BenchError(
      `${file}:${conflict + 1} has an unresolved merge conflict. Keep the entries of both sides, with a comma between any two.`,
    );
  }
}

/** One entry per line. The comma comes first, so that a new run changes no existing line, and git merges stay valid. */
export function formatEntries(entries: readonly HistoryEntry[]): string {
  const lines = inOrder(entries).map((entry) => JSON.stringify(entry));
  return `{"format_version": ${FORMAT_VERSION}, "entries": [\n  ${lines.join('\n, ')}\n]}\n`;
}
