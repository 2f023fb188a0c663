// The client's output: the agent's messages, of which only what bench uses is read, and the client's own reports.
import { z } from '@bench/core/spi';
import type { Report } from '../client/protocol.js';

const text = z.string().nullish();
const block = z.object({ text: z.string().optional() });

export const toolCallSchema = z.object({
  toolCallId: z.string(),
  title: text,
  name: text,
  kind: text,
  status: text,
  content: z.array(z.object({ content: block.optional(), path: text, oldText: text, newText: text })).nullish(),
  locations: z.array(z.object({ path: z.string() })).nullish(),
  rawInput: z.unknown().optional(),
  rawOutput: z.unknown().optional(),
});

export type ToolCall = z.output<typeof toolCallSchema>;

export const chunkSchema = z.object({ content: block, messageId: text });

export const updateSchema = z.object({
  update: z.looseObject({
    sessionUpdate: z.string(),
    used: z.number().optional(),
    _meta: z.object({ retry: z.unknown().optional() }).nullish(),
  }),
});

export const permissionSchema = z.object({ toolCall: toolCallSchema });

const reportSchema: z.ZodType<Report> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('initialized'), version: z.string().optional() }),
  z.object({ type: z.literal('prompted') }),
  z.object({ type: z.literal('answered'), stopReason: z.string().optional() }),
  z.object({
    type: z.literal('rejected'),
    method: z.string(),
    code: z.number(),
    message: z.string(),
    data: z.unknown().optional(),
  }),
  z.object({ type: z.literal('unfit'), message: z.string() }),
]);

export const lineSchema = z.union([
  z.object({ bench: reportSchema }),
  z.object({ jsonrpc: z.literal('2.0'), method: z.string().optional(), params: z.unknown().optional() }),
]);
