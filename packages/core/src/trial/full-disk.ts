import { statfsSync } from 'node:fs';
import type { Outcome, TrialError } from '../records/result.js';
import type { Trial } from './trial.js';

export function isDiskFull(message: string): boolean {
  return /\b(ENOSPC|EDQUOT)\b|no space left on device/i.test(message);
}

/** An agent that had no room to write has not failed at its task. */
export function blameFullDisk(trial: Trial, outcome: Outcome, error: TrialError | null): TrialError | undefined {
  if (outcome === 'passed' || outcome === 'cancelled') return undefined;
  const full = [trial.host.workspacesDir, trial.dir].find(hasNoRoom);
  if (full) return { code: 'disk_full', message: `the disk that holds ${full} is full` };
  const ownWrite = error && ['setup_failed', 'launch_failed', 'grader_failed', 'internal'].includes(error.code);
  return ownWrite && isDiskFull(error.message) ? { code: 'disk_full', message: error.message } : undefined;
}

function hasNoRoom(dir: string): boolean {
  try {
    const { blocks, bfree, bavail } = statfsSync(dir);
    // Root may use the reserve, and some file systems report no size at all.
    return blocks > 0 && (process.getuid?.() === 0 ? bfree : bavail) === 0;
  } catch {
    return false;
  }
}
