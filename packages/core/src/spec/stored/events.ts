import { z } from 'zod';
import { tokensSchema } from './tokens.js';

const common = {
  /** Milliseconds since the agent was launched. */
  at_ms: z.number(),
  subagent: z.string().optional(),
  /** It came after a limit was reached, before the agent stopped. It may have run. Counts and answer leave it out. */
  after_limit: z.literal(true).optional(),
};

const usage = {
  tokens: tokensSchema.nullable(),
  cost_usd: z.number().nullable(),
  model: z.string().optional(),
  cumulative: z.boolean().optional(),
};

const call = {
  /** Counts from 1, in the order in which calls began. */
  ordinal: z.int(),
  id: z.string(),
  /** The canonical name, or the native one for a tool outside the vocabulary. */
  name: z.string(),
  native_name: z.string(),
  title: z.string(),
};

const toolCallSchema = z.object({
  type: z.literal('tool_call'),
  ...common,
  ...call,
  /** `at_ms` is when it began. Absent for a call that never ended, and in runs of release 1. */
  ended_at_ms: z.number().optional(),
  /** `unresolved`: the harness never reported its end. */
  status: z.enum(['completed', 'error', 'refused', 'unresolved']),
  failed: z.boolean(),
  input: z.unknown(),
  target: z.object({
    paths: z.array(z.string()).optional(),
    glob: z.string().optional(),
    command: z.string().optional(),
    cwd: z.string().optional(),
    skill: z.string().optional(),
  }),
  metadata: z.record(z.string(), z.unknown()),
  exit_code: z.int().nullable(),
  output_bytes: z.int(),
  output_sha256: z.string(),
  /** At most 500 characters. */
  output_preview: z.string(),
  /** The whole output. Absent in runs of release 1. */
  output: z.string().optional(),
});

export const recordedEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('session'), ...common, model: z.string().optional(), version: z.string().optional() }),
  z.object({ type: z.literal('step'), ...common, ordinal: z.int() }),
  z.object({ type: z.literal('text'), ...common, text: z.string() }),
  /** A message that followed the prompt, from the task or from the model that plays the user. */
  z.object({ type: z.literal('user'), ...common, text: z.string() }),
  z.object({ type: z.literal('reasoning'), ...common, text: z.string() }),
  /** Lets a reader see a call while it lasts. Its `tool_call` follows, and has all of this too. */
  z.object({ type: z.literal('tool_start'), ...common, ...call }),
  toolCallSchema,
  z.object({
    type: z.literal('usage'),
    ...common,
    ...usage,
    /** Absent where the cost is the harness's own, or unknown. */
    source: z.enum(['gateway', 'price_table']).optional(),
    /** Which of the calls in `exchanges.jsonl` it was, from 1. */
    call: z.int().optional(),
  }),
  /** The harness's own account, where the gateway meters. It ties tokens to steps, and no sum counts it. */
  z.object({ type: z.literal('reported_usage'), ...common, ...usage }),
  z.object({ type: z.literal('fault'), ...common, code: z.string(), message: z.string() }),
  z.object({ type: z.literal('retry'), ...common, code: z.string(), message: z.string() }),
  z.object({ type: z.literal('host_refused'), ...common, host: z.string() }),
  z.object({ type: z.literal('unknown'), ...common, preview: z.string() }),
]);

/** A line of `events.jsonl`. Each line also carries `format_version`. */
export type RecordedEvent = z.output<typeof recordedEventSchema>;

/** A tool call with its result, recorded when it ends. */
export type ToolCallRecord = z.output<typeof toolCallSchema>;
