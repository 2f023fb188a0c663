import { z } from 'zod';
import { FORMAT_VERSION } from './format.js';
import { fingerprintSchema } from './result.js';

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
  // The rest is absent in entries of release 1.
  harness_version: z.string().nullable().optional(),
  /** Present when the task named no model, so that `model` is the harness's choice. */
  default_model: z.literal(true).optional(),
  variant: z.string().optional(),
  /** With each digest shortened. */
  fingerprint: fingerprintSchema.optional(),
  /** Of each graded trial whose whole cost is known, with its judges, user and repairs. */
  costs_usd: z.array(z.number()).optional(),
  /** Of each graded trial, from its start to its verdict. */
  durations_ms: z.array(z.number()).optional(),
});

/** The result of one task under one arm in one run. */
export type HistoryEntry = z.output<typeof entrySchema>;

export const historyFileSchema = z.object({
  format_version: z.literal(FORMAT_VERSION),
  entries: z.array(entrySchema),
});
