import type { Work } from '../grade/context.js';
import type { SnapshotRecord } from '../records/snapshot.js';
import type { Trial } from '../trial/trial.js';

/**
 * Takes the snapshot before any evaluator changes the workspace. The function that it gives compares it, once it is
 * known whether the evaluators passed. Undefined for a task without a snapshot. Either throws when it cannot do so.
 */
export async function takeSnapshot(
  _trial: Trial,
  _work: Work,
): Promise<((evaluatorsPassed: boolean) => Promise<SnapshotRecord | null>) | undefined> {
  return undefined;
}
