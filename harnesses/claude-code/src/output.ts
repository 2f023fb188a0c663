import { z } from '@bench/core/spi';

const count = z.number().nonnegative().nullish();

const usageSchema = z.object({
  input_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  output_tokens: count,
  output_tokens_details: z.object({ thinking_tokens: count }).nullish(),
});

const modelUsageSchema = z.object({
  inputTokens: count,
  cacheReadInputTokens: count,
  cacheCreationInputTokens: count,
  outputTokens: count,
  thinkingTokens: count,
  costUSD: count,
  /** `unknown` marks the cost as a guess. */
  costBasis: z.string().optional(),
});

/** The call that started the subagent whose event this is. */
const parent_tool_use_id = z.string().nullish();

const replySchema = z.object({ id: z.string(), model: z.string(), usage: usageSchema.nullish() });

/** One content block of a reply. Its output count is a placeholder from the start of the stream. */
const assistantSchema = z.object({
  type: z.literal('assistant'),
  parent_tool_use_id,
  message: replySchema.extend({
    content: z.array(
      z.object({
        type: z.string(),
        text: z.string().optional(),
        thinking: z.string().optional(),
        id: z.string().optional(),
        name: z.string().optional(),
        input: z.unknown().optional(),
      }),
    ),
  }),
});

const userSchema = z.object({
  type: z.literal('user'),
  message: z.object({
    content: z.union([
      z.string().transform(() => []),
      z.array(
        z.object({
          tool_use_id: z.string().optional(),
          is_error: z.boolean().optional(),
          content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).optional(),
        }),
      ),
    ]),
  }),
  tool_result_meta: z
    .array(
      z.object({
        id: z.string(),
        permission_decision: z.object({ decision: z.string() }).optional(),
        call_ended: z.string().optional(),
      }),
    )
    .catch([]),
});

const streamSchema = z.object({
  type: z.literal('stream_event'),
  parent_tool_use_id,
  event: z.object({ type: z.string(), message: replySchema.optional(), usage: usageSchema.optional() }),
});

const systemSchema = z.object({
  type: z.literal('system'),
  subtype: z.string(),
  model: z.string().optional(),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })).optional(),
  plugin_errors: z.array(z.unknown()).optional(),
  attempt: count,
  error_status: count,
});

const resultSchema = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  terminal_reason: z.string().optional(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  stop_reason: z.string().nullish().catch(undefined),
  api_error: z.string().nullish().catch(undefined),
  api_error_status: count,
  modelUsage: z.record(z.string(), modelUsageSchema).default({}),
});

const responseSchema = z.object({
  type: z.literal('control_response'),
  response: z.object({
    request_id: z.string(),
    response: z
      .object({
        applied: z.object({ model: z.string(), effort: z.unknown() }).optional(),
        effective: z.object({ allowManagedPermissionRulesOnly: z.unknown().optional() }).optional(),
      })
      .optional(),
  }),
});

/** Events that repeat what others say, or that bench has no use for. */
const IGNORED = ['tool_progress', 'tool_use_summary', 'rate_limit_event', 'keep_alive'] as const;

/** A line of Claude Code's `stream-json` output. */
export const lineSchema = z.discriminatedUnion('type', [
  assistantSchema,
  userSchema,
  streamSchema,
  systemSchema,
  resultSchema,
  responseSchema,
  z.object({ type: z.enum(IGNORED) }),
]);

export type Usage = z.output<typeof usageSchema>;
export type ModelUsage = z.output<typeof modelUsageSchema>;
export type Reply = z.output<typeof replySchema>;
export type AssistantLine = z.output<typeof assistantSchema>;
export type UserLine = z.output<typeof userSchema>;
export type StreamLine = z.output<typeof streamSchema>;
export type SystemLine = z.output<typeof systemSchema>;
export type ResultLine = z.output<typeof resultSchema>;
export type ResponseLine = z.output<typeof responseSchema>;
