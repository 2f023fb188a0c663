import { resolve } from 'node:path';
import { BenchError, resolvePlan } from '@bench/core/internal';
import { exportAtif, exportHarbor } from '@bench/interchange';
import type { EXPORT_FORMATS, InterchangeFlags } from '../declarations/interchange.js';
import { deliver } from '../deliver.js';
import { requestOf } from '../invocation.js';
import { planRequestOf } from '../prepare.js';

export async function action(
  format: (typeof EXPORT_FORMATS)[number],
  source: string,
  flags: InterchangeFlags,
): Promise<number> {
  if (format === 'harbor') {
    const plan = resolvePlan(await planRequestOf(requestOf([source], flags)));
    return deliver(exportHarbor(plan), { format, source }, flags);
  }
  if (flags.experiment ?? flags.task ?? flags.suite ?? flags.harness ?? flags.model ?? flags.define) {
    throw new BenchError('export atif writes a whole run as it was, and takes no flag that chooses tasks or settings');
  }
  return deliver(await exportAtif(resolve(source)), { format, source }, flags);
}
