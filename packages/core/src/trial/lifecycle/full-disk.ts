import { statfsSync } from 'node:fs';
import type { Host } from '../../host/host.js';
import type { Outcome, TrialError } from '../../spec/stored/result.js';
import type { Trial } from '../../stages/context/trial.js';
import { isDiskFull } from '../../system/errors.js';

/** When a trial last saw a full disk. Its teardown frees space, so concurrent trials could not tell otherwise. */
const lastSeenFull = new WeakMap<Host, { dir: string; at: Date }>();

/** The error for a trial that a full disk may have failed. Call it before the teardown, which frees space. */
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
