import { resolve } from 'node:path';
import { judged, readAudit, reportOf, standingOf } from '@bench/core/records';
import type { OutputFlags } from '../../flags/flags.js';
import { resultIn } from '../../project/stored-results.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { printJson, stdout } from '../../terminal/output.js';

export async function action(path: string, flags: OutputFlags): Promise<number> {
  const trialDir = resolve(path);
  const result = resultIn(trialDir);
  if (flags.json) {
    const audit = readAudit(trialDir, result);
    printJson({ ...result, counts_as: standingOf(judged(result, audit)), manual_audit: audit });
  } else stdout.print([(await reportOf(trialDir, result)).trimEnd()]);
  return EXIT.ok;
}
