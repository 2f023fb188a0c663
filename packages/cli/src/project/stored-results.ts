import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isFinished, type RunRecord, readResult, readRunRecord, type TrialResult } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import { type RunFolder, storedRuns } from '@bench/core/trial';
import { keepNames } from '../terminal/output.js';
import { namesOfRun, namesOfTrial } from './names.js';

export function isRunDir(dir: string): boolean {
  return existsSync(join(dir, 'run.json'));
}

/** Reads `run.json`, and exempts the run's ids from redaction. */
export function openRun(runDir: string): RunRecord {
  const run = readRunRecord(runDir);
  keepNames(namesOfRun({ run, runDir }));
  return run;
}

/** Like `openRun`, for the runs of a results folder, newest first. A replay counts only where it is named. */
export function openRuns(resultsDir: string): RunFolder[] {
  const runs = storedRuns(resultsDir).filter(({ run }) => !run.replay_of);
  for (const stored of runs) keepNames(namesOfRun(stored));
  return runs;
}

/** The result in a folder that the user named. */
export function resultIn(dir: string): TrialResult {
  if (isFinished(dir)) {
    const result = readResult(dir);
    keepNames(namesOfTrial(result, dir));
    return result;
  }
  if (existsSync(join(dir, 'prompt.md')))
    throw new BenchError(`The trial in ${dir} has not finished: it has no result.json.`);
  const fault = isRunDir(dir) ? "is a run's folder" : existsSync(dir) ? "is not a trial's folder" : 'does not exist';
  throw new BenchError(`${dir} ${fault}. A trial's folder is RESULTS_DIR/RUN_ID/trials/TASK/ARM/N.`);
}
