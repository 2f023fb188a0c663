import { z } from '@bench/core/spi';

const count = z.number().nonnegative().default(0);

const usageSchema = z.object({
  input: count,
  output: count,
  reasoning: count,
  cacheRead: count,
  cacheWrite: count,
  cost: z.object({ total: count }).optional(),
});

const blocks = z.array(z.object({ type: z.string(), text: z.string().optional(), thinking: z.string().optional() }));

const replySchema = z.object({
  role: z.literal('assistant'),
  content: blocks,
  provider: z.string(),
  model: z.string(),
  /** The server's own name for the model, where it differs. */
  responseModel: z.string().optional(),
  stopReason: z.string(),
  errorMessage: z.string().optional(),
  usage: usageSchema.optional(),
});

export const stateSchema = z.object({
  model: z.object({ provider: z.string(), id: z.string(), name: z.string() }),
  thinkingLevel: z.string(),
});

const toolEndSchema = z.object({
  type: z.literal('tool_execution_end'),
  toolCallId: z.string(),
  toolName: z.string(),
  isError: z.boolean(),
  result: z.object({
    content: blocks,
    details: z.record(z.string(), z.unknown()).optional().catch(undefined),
    structuredContent: z.object({ exit_code: z.number() }).optional().catch(undefined),
  }),
});

/** Events that repeat what others say, or that bench has no use for. */
const IGNORED = [
  'agent_start',
  'agent_end',
  'turn_end',
  'message_start',
  'message_update',
  'tool_execution_update',
  'auto_retry_end',
  'compaction_start',
  'summarization_retry_scheduled',
  'summarization_retry_attempt_start',
  'summarization_retry_finished',
  'entry_appended',
  'queue_update',
  'session_info_changed',
  'thinking_level_changed',
] as const;

/** A line of Pi's output in RPC mode. */
export const lineSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('response'),
    command: z.string(),
    success: z.boolean(),
    error: z.string().optional(),
    data: z.unknown().optional(),
  }),
  z.object({
    type: z.literal('message_end'),
    message: z.discriminatedUnion('role', [replySchema, z.object({ role: z.enum(['system', 'user', 'toolResult']) })]),
  }),
  z.object({
    type: z.literal('tool_execution_start'),
    toolCallId: z.string(),
    toolName: z.string(),
    args: z.unknown(),
  }),
  toolEndSchema,
  z.object({ type: z.literal('compaction_end'), result: z.object({ usage: usageSchema.optional() }).nullish() }),
  z.object({ type: z.literal('extension_error'), error: z.string() }),
  z.object({ type: z.literal('agent_settled'), aborted: z.boolean().optional() }),
  z.object({ type: z.enum(['turn_start', 'auto_retry_start']) }),
  z.object({ type: z.enum(IGNORED) }),
]);

export type Usage = z.output<typeof usageSchema>;
export type Reply = z.output<typeof replySchema>;
export type State = z.output<typeof stateSchema>;
export type ToolEnd = z.output<typeof toolEndSchema>;
