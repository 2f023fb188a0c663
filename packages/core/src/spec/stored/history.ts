import { z } from 'zod';
import { FORMAT_VERSION } from './format.js';

const count = z.int().nonnegative();

const entrySchema = z.object({
  /** When the run began, as `toISOString` writes it, so that times compare as text. */
  time: z.iso.datetime({ precision: 3 }),
  run_id: z.string(),
  task_id: z.string(),
  arm: z.string(),
  suite: z.string().nullable(),
  /** Against the task's `min_pass_rate`; null when no trial was graded. */
  verdict: z.enum(['passed', 'failed']).nullable(),
  /** Present when the task's missing trials could have changed the verdict. */
  provisional: z.literal(true).optional(),
  /** The mean over the graded trials that have a score. */
  score: z.number().nullable(),
  /** The finished trials. */
  trials: count,
  /** The trials that count toward the pass rate. */
  graded: count,
  passed: count,
  /** Trials on which a person has given a verdict. */
  audited: count,
  regraded: count,
  mock: z.boolean(),
  experiment: z.string().nullable(),
  harness: z.string(),
  model: z.string().nullable(),
  /** The commit of the repository that holds the task; null outside a repository. */
  commit: z.string().nullable(),
  dirty: z.boolean(),
  /** From the first trial whose snapshot regressed, cut to a bounded length. Null when none did. */
  snapshot_diff: z.string().nullable(),
});

/** The result of one task under one arm in one run. */
export type HistoryEntry = z.output<typeof entrySchema>;

export const historyFileSchema = z.object({
  format_version: z.literal(FORMAT_VERSION),
  entries: z.array(entrySchema),
});
