import { z } from 'zod';

export const snapshotRecordSchema = z.object({
  /** `saved`: there was no baseline, and this trial gave it. `missing`: there was none, under CI. */
  status: z.enum(['matched', 'saved', 'regressed', 'missing']),
  /** The baseline's file, from the task's folder. */
  baseline: z.string(),
  /** A unified diff against the baseline, when it regressed. */
  diff: z.string().nullable(),
});

export type SnapshotRecord = z.output<typeof snapshotRecordSchema>;
