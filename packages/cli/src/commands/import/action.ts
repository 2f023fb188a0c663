import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { BenchError } from '@bench/core/system';
import { IMPORTERS } from '@bench/interchange';
import { saveConversion } from '../../runs/save-conversion.js';
import type { IMPORT_FORMATS, ImportFlags } from './flags.js';

export async function action(
  format: (typeof IMPORT_FORMATS)[number],
  source: string,
  flags: ImportFlags,
): Promise<number> {
  if (!existsSync(source)) throw new BenchError(`${source} does not exist`);
  const { repos, prepare, run } = flags;
  const options = { repos: repos && resolve(repos), prepare, run };
  const [given] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (given && format !== 'swe-bench') throw new BenchError(`--${given} is only for swe-bench`);
  return saveConversion(await IMPORTERS[format](resolve(source), options), { format, source }, flags);
}
