import { statfsSync } from 'node:fs';
import type { Host } from '../../host/host.js';
import type { Outcome, TrialError } from '../../spec/stored/result.js';
import type { Trial } from '../../stages/context/trial.js';
import { isDiskFull } from '../../system/errors.js';

/** A trial's teardown makes room again, so those that ran beside it must learn what it saw. */
const lastSeenFull = new WeakMap<Host, { dir: string; at: Date }>();

/** An agent that had no room to write has not failed at its task. To be asked before the trial's teardown. */
export function fullDiskError(
  host: Host,
  trial: Trial,
  { startedAt, outcome, error }: { startedAt: Date; outcome: Outcome; error: TrialError | null },
): TrialError | undefined {
  const dir = [host.workspacesDir, trial.dir].find(hasNoRoom);
  if (dir) lastSeenFull.set(host, { dir, at: new Date() });
  if (outcome === 'passed' || outcome === 'cancelled') return undefined;
  const full = lastSeenFull.get(host);
  if (full && full.at >= startedAt) return { code: 'disk_full', message: `the disk that holds ${full.dir} is full` };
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
