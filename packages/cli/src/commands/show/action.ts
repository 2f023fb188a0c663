import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isFinished, isInRunningRun, judged, readAudit, reportOf, standingOf } from '@bench/core/records';
import { quote } from 'shlex';
import { resultIn } from '../../project/stored-results.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { shortPath } from '../../terminal/format.js';
import { printJson, stdout } from '../../terminal/output.js';
import type { ShowFlags } from './flags.js';
import { printTranscript } from './transcript.js';

export async function action(path: string, flags: ShowFlags): Promise<number> {
  const trialDir = resolve(path);
  if (flags.transcript || flags.follow) await printTranscript(trialDir, flags);
  else if (existsSync(trialDir) && !isFinished(trialDir) && isInRunningRun(trialDir)) {
    if (flags.json) printJson({ counts_as: 'running' });
    else stdout.print([`The trial is running. To watch it: bench show --follow ${quote(shortPath(trialDir))}`]);
  } else await printReport(trialDir, flags);
  return EXIT.ok;
}

async function printReport(trialDir: string, { json }: ShowFlags): Promise<void> {
  const result = resultIn(trialDir);
  if (json) {
    const audit = readAudit(trialDir, result);
    printJson({ ...result, counts_as: standingOf(judged(result, audit)), manual_audit: audit });
  } else stdout.print([(await reportOf(trialDir, result)).trimEnd()]);
}
