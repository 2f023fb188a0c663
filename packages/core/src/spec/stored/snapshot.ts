import { z } from 'zod';

export const snapshotRecordSchema = z.object({
  /** `saved`: there was no baseline, so this trial wrote one. `missing`: there was none, and CI writes none. */
  status: z.enum(['matched', 'saved', 'regressed', 'missing']),
  /** The baseline's file, relative to the task's folder. */
  baseline: z.string(),
  /** A unified diff against the baseline, when it regressed. */
  diff: z.string().nullable(),
});

export type SnapshotRecord = z.output<typeof snapshotRecordSchema>;
