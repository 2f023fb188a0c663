import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { BenchError, FORMAT_VERSION, historyFileSchema, messageOf, readDocument } from '@bench/core/internal';
import type { HistoryEntry } from '@bench/core/spi';
import { inOrder } from './entries.js';

const FILE_NAME = /^(\d{4}-\d\d)(\.pending-[\w-]+)?\.json$/;

export const monthOf = ({ time }: HistoryEntry): string => time.slice(0, 7);

export const monthFile = (month: string): string => `${month}.json`;

/** For entries that the month's file could not take. The names sort by time. */
export const pendingFile = (month: string): string => `${month}.pending-${Date.now()}-${randomUUID().slice(0, 6)}.json`;

/** Each month's file comes before its pending ones, which are newer. */
export function historyFiles(dir: string): { name: string; month: string; pending: boolean }[] {
  return (existsSync(dir) ? readdirSync(dir).sort() : []).flatMap((name) => {
    const [, month, pending] = FILE_NAME.exec(name) ?? [];
    return month ? [{ name, month, pending: pending !== undefined }] : [];
  });
}

/** @throws BenchError naming the file */
export function readEntries(file: string): HistoryEntry[] {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(file));
  } catch (cause) {
    throw new BenchError(`${file} cannot be read: ${messageOf(cause)}`, { cause });
  }
  const conflict = text.split('\n').findIndex((line) => /^([<=>|])\1{6}/.test(line));
  if (conflict >= 0) {
    throw new BenchError(
      `${file}:${conflict + 1} has an unresolved merge conflict. Keep the entries of both sides, with a comma between any two.`,
    );
  }
  return readDocument(file, historyFileSchema).entries;
}

/** An entry to a line. The comma leads, so that a new run changes no line, and both sides of a merge fit together. */
export function formatEntries(entries: readonly HistoryEntry[]): string {
  const lines = inOrder(entries).map((entry) => JSON.stringify(entry));
  return `{"format_version": ${FORMAT_VERSION}, "entries": [\n  ${lines.join('\n, ')}\n]}\n`;
}
