import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isLocked } from './lock.js';
import { type RunRecord, readRunRecord } from './run.js';

/** `killed`: its process ended without recording how. */
export type RunState = 'running' | 'finished' | 'interrupted' | 'halted' | 'killed';

export function stateOf(runDir: string, { finished_at, halted, interrupted }: RunRecord): RunState {
  if (finished_at === null) return isLocked(runDir) ? 'running' : 'killed';
  return halted ? 'halted' : interrupted ? 'interrupted' : 'finished';
}

/** Whether a trial's folder is in a run that is running. */
export function isInRunningRun(trialDir: string): boolean {
  const runDir = join(trialDir, '../../../..');
  return existsSync(join(runDir, 'run.json')) && stateOf(runDir, readRunRecord(runDir)) === 'running';
}
