import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isFinished, type RunRecord, readResult, readRunRecord, type TrialResult } from '@bench/core/records';
import { BenchError, suggest } from '@bench/core/system';
import { type RunFolder, storedRuns } from '@bench/core/trial';
import { shortPath } from '../terminal/format.js';
import { keepNames } from '../terminal/output.js';
import { namesOfRun, namesOfTrial } from './names.js';

/** In place of a run, this word names the history as a baseline. */
export const HISTORY = 'history';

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

/** Where a run is looked up. */
export interface RunScope {
  resultsDir: string;
  cwd?: string;
  /** Which runs of a folder may be its latest. */
  fits?(run: RunRecord): boolean;
}

/** The run that a word names: its folder, its id, or a folder of runs, which stands for the latest in it. */
export function findRun(word: string, { resultsDir, cwd = '.', fits }: RunScope): RunFolder | undefined {
  const runDir = [resolve(cwd, word), resolve(resultsDir, word)].find(isRunDir);
  return runDir
    ? { runDir, run: openRun(runDir) }
    : openRuns(resolve(cwd, word)).find(({ run }) => fits?.(run) ?? true);
}

export function requireRun(word: string, scope: RunScope): RunFolder {
  const found = findRun(word, scope);
  if (found) return found;
  throw new BenchError(`${word} is not a run's folder, a folder of runs, or the id of a run in ${scope.resultsDir}.`);
}

export interface RunOperand extends RunFolder {
  arm?: string;
}

/** `RUN` or `RUN:ARM`. */
export function runOperand(word: string, scope: RunScope): RunOperand {
  const [, run = word, arm] = /^(.+):([^/:]*)$/.exec(word) ?? [];
  return findRun(word, scope) ?? withArm(requireRun(run, scope), arm);
}

export const armsOf = ({ run }: RunFolder): string[] => run.arms.map(({ id }) => id);

export function withArm(stored: RunFolder, arm: string | undefined): RunOperand {
  if (arm === undefined || armsOf(stored).includes(arm)) return { ...stored, arm };
  throw new BenchError(`The run ${shortPath(stored.runDir)} has no arm "${arm}": ${suggest(arm, armsOf(stored))}`);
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
