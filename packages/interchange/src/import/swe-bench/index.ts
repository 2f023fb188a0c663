import { BenchError, statOf } from '@bench/core/system';
import type { Conversion } from '../../conversion/conversion.js';
import { Unimportable } from '../source-folder.js';
import { readEntries } from './rows.js';
import { convertRow, type SweBenchOptions } from './task.js';

export async function importSweBench(file: string, options: SweBenchOptions = {}): Promise<Conversion> {
  const { repos, prepare } = options;
  if (repos && !statOf(repos)?.isDirectory()) throw new BenchError(`--repos: ${repos} is not a folder`);
  if (prepare && !repos) throw new BenchError("--prepare needs --repos, since a row's image has all installed");
  const { converted, skipped }: Conversion = { converted: [], skipped: [] };
  for (const entry of readEntries(file)) {
    try {
      converted.push(await convertRow(entry, options));
    } catch (error) {
      if (!(error instanceof Unimportable)) throw error;
      skipped.push({ source: entry.source, reason: error.message });
    }
  }
  const next = [
    ...(repos ? [] : ["Each task's image is pulled when it first runs. To use clones instead, give --repos."]),
    'Run `bench check` on them first: a task whose solution fails here cannot be passed.',
  ];
  return { converted, skipped, next: converted.length > 0 ? next : [] };
}
