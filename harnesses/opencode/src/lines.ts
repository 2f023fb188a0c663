import { z } from '@bench/core/spi';

const fields = z.record(z.string(), z.unknown());
const part = { id: z.string(), sessionID: z.string(), messageID: z.string() };
const count = z.number().nonnegative();

const textPart = z.object({ ...part, text: z.string(), synthetic: z.boolean().optional() });

const toolPart = z.object({
  ...part,
  callID: z.string(),
  tool: z.string(),
  state: z.object({
    status: z.enum(['running', 'completed', 'error']),
    input: z.unknown().optional(),
    output: z.string().optional(),
    error: z.string().optional(),
    title: z.string().optional(),
    metadata: fields.optional(),
  }),
});

const finishPart = z.object({
  ...part,
  reason: z.string(),
  cost: count,
  tokens: z.object({
    input: count,
    output: count,
    reasoning: count,
    cache: z.object({ read: count, write: count }),
  }),
});

const error = z.object({
  name: z.string(),
  data: z.object({ message: z.string().optional(), statusCode: z.int().optional() }).optional(),
});

const subagent = z.boolean().optional();

/**
 * A line of `opencode run --format json`. `model`, `retry`, `tool_start` and `subagent` come from the observer. The
 * attach client prints these too, with `server` first and, once it knows that no model call is missing, `accounted`.
 */
export const lineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('model'), model: z.string() }),
  z.object({ type: z.literal('server'), version: z.string() }),
  z.object({ type: z.literal('accounted') }),
  z.object({ type: z.literal('retry'), message: z.string() }),
  z.object({ type: z.literal('error'), error }),
  z.object({ type: z.literal('step_start'), subagent, part: z.object(part) }),
  z.object({ type: z.enum(['text', 'reasoning']), subagent, part: textPart }),
  z.object({ type: z.enum(['tool_start', 'tool_use']), subagent, part: toolPart }),
  z.object({ type: z.literal('step_finish'), subagent, part: finishPart }),
]);

export type Line = z.output<typeof lineSchema>;
export type ToolPart = z.output<typeof toolPart>;
export type FinishPart = z.output<typeof finishPart>;
export type SessionError = z.output<typeof error>;
