import { join } from 'node:path';
import { readRows, readRunRecord, writeDocument } from '@bench/core/records';
import { type Summary, summarize } from './summary.js';

/** Derives `summary.json` from what a run's folder holds. */
export async function writeSummary(runDir: string): Promise<Summary> {
  const run = readRunRecord(runDir);
  const summary = summarize({ run, runDir, ...readRows(runDir, run) });
  await writeDocument(join(runDir, 'summary.json'), summary);
  return summary;
}
