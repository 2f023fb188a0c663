import { isFinished, readRunRecord, trialDirOf, trialKeysOf } from '@bench/core/records';
import { messageOf } from '@bench/core/system';
import type { Conversion } from '../../conversion/conversion.js';
import { convertTrial } from './trial.js';

/** A trajectory for each finished trial of a run. One that is damaged does not hold up the others. */
export async function exportAtif(runDir: string): Promise<Conversion> {
  const run = readRunRecord(runDir);
  const { converted, skipped }: Conversion = { converted: [], skipped: [] };
  for (const key of trialKeysOf(run)) {
    const source = trialDirOf(runDir, key);
    try {
      if (isFinished(source)) converted.push(await convertTrial(run.run_id, source));
      else skipped.push({ source, reason: 'it has not finished; `bench run --resume` runs it' });
    } catch (error) {
      skipped.push({ source, reason: `its evidence cannot be read: ${messageOf(error)}` });
    }
  }
  return { converted, skipped };
}
