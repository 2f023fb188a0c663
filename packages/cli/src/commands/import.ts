import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { BenchError } from '@bench/core/internal';
import { IMPORTERS } from '@bench/interchange';
import type { IMPORT_FORMATS, InterchangeFlags } from '../declarations/interchange.js';
import { deliver } from '../deliver.js';

export async function action(
  format: (typeof IMPORT_FORMATS)[number],
  source: string,
  flags: InterchangeFlags,
): Promise<number> {
  if (!existsSync(source)) throw new BenchError(`${source} does not exist`);
  return deliver(await IMPORTERS[format](resolve(source)), { format, source }, flags);
}
