import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BenchError, isFinished, readResult, type TrialResult } from '@bench/core/internal';

export function isRunDir(dir: string): boolean {
  return existsSync(join(dir, 'run.json'));
}

/** The result in a folder that the user named. */
export function resultIn(dir: string): TrialResult {
  if (isFinished(dir)) return readResult(dir);
  if (existsSync(join(dir, 'prompt.md')))
    throw new BenchError(`The trial in ${dir} has not finished: it has no result.json.`);
  const fault = isRunDir(dir) ? "is a run's folder" : existsSync(dir) ? "is not a trial's folder" : 'does not exist';
  throw new BenchError(`${dir} ${fault}. A trial's folder is RESULTS_DIR/RUN_ID/trials/TASK/ARM/N.`);
}
