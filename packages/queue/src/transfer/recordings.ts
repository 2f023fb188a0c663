import { dirname, relative } from 'node:path';
import type { ResolvedTask } from '@bench/core/plan';
import { trialDirOf } from '@bench/core/records';
import { statOf } from '@bench/core/system';
import type { Part } from './file-collector.js';
import { inMib, MAX_BLOB_BYTES } from './limits.js';
import { list } from './listing.js';

const RECORDING = /exchanges(-\d+)?\.jsonl$/;

export interface Recordings extends Part {
  /** Its path within the stored run. */
  place: string;
}

/** What a replay plays for a task under its arm. Undefined when the stored run has no such trial. */
export function recordingsOf({ id, arm }: ResolvedTask, runDir: string): Recordings | undefined {
  const path = dirname(trialDirOf(runDir, { task_id: id, arm, trial: 1 }));
  if (!statOf(path)) return undefined;
  const listing = list(path, (entry) => RECORDING.test(entry) || Boolean(statOf(entry)?.isDirectory()), MAX_BLOB_BYTES);
  const problem = {
    message: `the recordings in ${path} are larger than the ${inMib(MAX_BLOB_BYTES)} that can travel as one`,
    fix: 'replay this task without --queue',
  };
  return { ...listing, path, place: relative(runDir, path), problems: listing.bytes > MAX_BLOB_BYTES ? [problem] : [] };
}
