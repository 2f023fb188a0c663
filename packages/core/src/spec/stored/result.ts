import { z } from 'zod';
import { contractSchema } from '../contract/contract.js';
import { changesSchema } from './changes.js';
import { conversationSchema } from './conversation.js';
import { FORMAT_VERSION } from './format.js';
import { networkRecordSchema } from './network.js';
import { policyRecordSchema, VALIDITIES } from './policy.js';
import { receivedSchema } from './received.js';
import { replayRecordSchema } from './replay.js';
import { selfReportSchema } from './self-report.js';
import { snapshotRecordSchema } from './snapshot.js';
import { stopReasonSchema } from './stop-reasons.js';
import { judgingSchema, tokensSchema } from './tokens.js';

const OUTCOMES = ['passed', 'failed', 'timeout', 'error', 'cancelled'] as const;

export type Outcome = (typeof OUTCOMES)[number];

const errorSchema = z.object({
  code: z.enum([
    'provider_auth',
    'provider_credit',
    'provider_rate_limit',
    'provider_unavailable',
    'provider_error',
    'harness_crash',
    'harness_error',
    'no_events',
    'temporary_failure',
    'launch_failed',
    'setup_failed',
    'server_failed',
    'user_failed',
    'replay_missing',
    // Only in runs of release 1, which did not grade such a trial.
    'output_limit',
    'grader_failed',
    'disk_full',
    'internal',
  ]),
  message: z.string(),
  /** Every other trial on the same account would meet it too, so it is not tried again. */
  halts: z.literal(true).optional(),
  /** When a rate limit lifts. */
  retry_at: z.string().optional(),
});

/** Why a trial is an `error`. */
export type TrialError = z.output<typeof errorSchema>;

/** A count is null when the harness does not report it. */
export const metricsSchema = z.object({
  step_count: z.int().nullable(),
  tool_call_count: z.int().nullable(),
  failed_tool_call_count: z.int().nullable(),
  /** By canonical name, sorted. */
  tool_counts: z.record(z.string(), z.int()),
  unknown_event_count: z.int(),
  tokens: tokensSchema.nullable(),
  /** False when some model call's tokens are missing from `tokens`. */
  usage_complete: z.boolean(),
  cost_usd: z.number().nullable(),
  cost_source: z.enum(['gateway', 'harness', 'price_table']).nullable(),
  /** From the agent's launch to its end. */
  duration_ms: z.number(),
});

export type Metrics = z.output<typeof metricsSchema>;

/** The tests that decide an evaluation: how many passed, and the ids of the others. */
export const testsSchema = z.object({
  passed: z.int(),
  failed: z.array(z.string()),
  skipped: z.array(z.string()),
  missing: z.array(z.string()),
});

export type TestsRecord = z.output<typeof testsSchema>;

const evaluationSchema = z.object({
  name: z.string(),
  /** The entry of `follow_ups` to which it belongs, from 1. */
  follow_up: z.int().optional(),
  passed: z.boolean(),
  score: z.number(),
  details: z.string(),
  tests: testsSchema.optional(),
  weight: z.number(),
  threshold: z.number().optional(),
  required: z.boolean(),
});

export type Evaluation = z.output<typeof evaluationSchema>;

/** A digest of each part of a task that shapes a result, by the part's name. */
export const fingerprintSchema = z.record(z.string(), z.string());

export type Fingerprint = z.output<typeof fingerprintSchema>;

/**
 * Ends the key of a second digest of a part. It covers what the part depends on without naming it: the files that its
 * scripts import and, for `evaluation`, the solution. Release 1 stored no such digests.
 */
export const INDIRECT = '+indirect';

export const earlierVerdictSchema = z.object({
  /** The time at which `bench regrade` replaced this verdict. */
  replaced_at: z.string(),
  outcome: z.enum(OUTCOMES),
  error: errorSchema.nullable(),
  score: z.number().nullable(),
  pass_score: z.number(),
  evaluations: z.array(evaluationSchema),
  snapshot: snapshotRecordSchema.nullable(),
  judging: judgingSchema.nullable(),
  fingerprint: fingerprintSchema,
});

const provenanceSchema = z.object({
  prompt_sha256: z.string(),
  prompt_layers_sha256: z.object({ base: z.string().nullable(), profile: z.string().nullable(), task: z.string() }),
  bundle_sha256: z.string().nullable(),
  fingerprint: fingerprintSchema,
  /** The repository that holds the task. */
  repository: z.object({ commit: z.string(), dirty: z.boolean() }).nullable(),
  /** The commit of a git workspace. */
  workspace_commit: z.string().nullable(),
  harness: z.string(),
  harness_version: z.string().nullable(),
  contract: contractSchema,
  requested_model: z.string().nullable(),
  /** The model that answered, as the harness reports it. */
  model: z.string().nullable(),
  variant: z.string().nullable(),
  sandbox: z.string(),
});

/** In the order in which they run. */
export const HOP_KINDS = ['diagnose', 'repair', 'escalate'] as const;

export type HopKind = (typeof HOP_KINDS)[number];

const hopSchema = z.object({
  /** Counts from 1, and names its folder in `healing/`. */
  hop: z.int(),
  kind: z.enum(HOP_KINDS),
  harness: z.string(),
  requested_model: z.string().nullable(),
  model: z.string().nullable(),
  outcome: z.enum([...OUTCOMES, 'diagnosed']),
  stop_reason: stopReasonSchema,
  error: errorSchema.nullable(),
  score: z.number().nullable(),
  evaluations: z.array(evaluationSchema),
  snapshot: snapshotRecordSchema.nullable(),
  judging: judgingSchema.nullable(),
  answer: z.string(),
  /** Compared with the workspace that the first attempt was given. */
  changes: changesSchema.nullable(),
  metrics: metricsSchema,
  network: networkRecordSchema.optional(),
  replay: replayRecordSchema.optional(),
  /** Null when it ended before its reads could be audited. */
  policy: policyRecordSchema.nullable(),
});

export type Hop = z.output<typeof hopSchema>;

const healingSchema = z.object({
  status: z.enum(['healed', 'unresolved', 'error', 'cancelled']),
  error: z.string().nullable(),
  /** The worst validity of any hop, since each hop is told what the earlier ones found. */
  validity: z.enum(VALIDITIES),
  hops_used: z.int(),
  hops: z.array(hopSchema),
});

export type Healing = z.output<typeof healingSchema>;

export const resultSchema = z.object({
  format_version: z.literal(FORMAT_VERSION),
  trial_id: z.string(),
  task_id: z.string(),
  suite: z.string().nullable(),
  arm: z.string(),
  trial: z.int(),
  mock: z.boolean(),
  started_at: z.string(),
  finished_at: z.string(),
  outcome: z.enum(OUTCOMES),
  stop_reason: stopReasonSchema,
  /** How the agent crashed, or which bound its output broke. */
  stop_details: z.string().optional(),
  error: errorSchema.nullable(),
  /** The weighted mean of the evaluations; null when the trial was not graded. */
  score: z.number().nullable(),
  pass_score: z.number(),
  evaluations: z.array(evaluationSchema),
  /** Oldest first. Present once the trial has been regraded. */
  earlier_verdicts: z.array(earlierVerdictSchema).optional(),
  snapshot: snapshotRecordSchema.nullable(),
  judging: judgingSchema.nullable(),
  answer: z.string(),
  changes: changesSchema.nullable(),
  /** Where the workspace is, when it was kept. */
  kept_workspace: z.string().nullable(),
  metrics: metricsSchema,
  /** Absent in runs of release 1, whose network was open. */
  network: networkRecordSchema.optional(),
  /** Present when the model's replies came from another run's recording. */
  replay: replayRecordSchema.optional(),
  /** Present when this is a copy of another run's trial: where that first ran. */
  reused: z.object({ run_id: z.string(), arm: z.string() }).optional(),
  /** Present when a model call passed the gateway. */
  received: receivedSchema.optional(),
  /** Present for a task with `follow_ups` or `user`. */
  conversation: conversationSchema.optional(),
  policy: policyRecordSchema,
  /** Null when none was asked for or given. */
  self_report: selfReportSchema.nullable(),
  provenance: provenanceSchema,
  /** Present once healing was tried. Every other field is the first attempt's. */
  healing: healingSchema.optional(),
});

/** The contents of `result.json`. */
export type TrialResult = z.output<typeof resultSchema>;
