import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { BenchError } from '@bench/core/system';
import { IMPORTERS } from '@bench/interchange';
import type { InterchangeFlags } from '../../flags/interchange.js';
import { saveConversion } from '../../runs/save-conversion.js';
import type { IMPORT_FORMATS } from './flags.js';

export async function action(
  format: (typeof IMPORT_FORMATS)[number],
  source: string,
  flags: InterchangeFlags,
): Promise<number> {
  if (!existsSync(source)) throw new BenchError(`${source} does not exist`);
  return saveConversion(await IMPORTERS[format](resolve(source)), { format, source }, flags);
}
