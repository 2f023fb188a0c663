import { resolve } from 'node:path';
import type { TrialResult } from '../spec/stored/result.js';
import { type DamagedTrial, isFinished, readJudged, readTrial, trialKeysOf } from './store/rows.js';
import { type RunRecord, readRunRecord } from './store/run.js';
import { type Standing, standingOf } from './store/standing.js';
import { type TrialKey, trialDirOf } from './store/store.js';

/** A trial that has a result. */
export interface StoredTrial {
  /** The folder of its evidence. */
  dir: string;
  /** The contents of `result.json`. */
  result: TrialResult;
  /** How bench counts it, once contamination, healing and any manual audit are taken into account. */
  counts_as: Standing;
}

/** Each planned trial is in exactly one of the three lists. */
export interface StoredRun {
  /** The contents of `run.json`. */
  run: RunRecord;
  trials: StoredTrial[];
  /** The trials whose `result.json` cannot be used. */
  damaged: DamagedTrial[];
  /** The trials that have no result, because the run was cut short or is still going. */
  missing: TrialKey[];
}

/**
 * Reads a run that this or any earlier release stored. It changes nothing.
 * @param runDir `RESULTS_DIR/RUN_ID`
 * @throws {@link BenchError} when `run.json` is missing, damaged or from a newer bench, or a manual audit is invalid
 */
export function readRun(runDir: string): StoredRun {
  const stored: StoredRun = { run: readRunRecord(runDir), trials: [], damaged: [], missing: [] };
  for (const key of trialKeysOf(stored.run)) {
    const dir = resolve(trialDirOf(runDir, key));
    const trial = isFinished(dir) ? readTrial(dir, key) : undefined;
    if (!trial) stored.missing.push(key);
    else if ('problem' in trial) stored.damaged.push(trial);
    else stored.trials.push({ dir, result: trial.result, counts_as: standingOf(readJudged(dir, trial.result)) });
  }
  return stored;
}
