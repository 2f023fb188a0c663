// What `codex app-server` writes, as far as bench reads it. `codex app-server generate-ts` prints the whole protocol.
import { z } from '@bench/core/spi';

/** A union that parses its known members strictly, and gives undefined for a kind that it does not list. */
function openUnion<Option extends z.ZodObject, Options extends readonly [Option, ...Option[]]>(
  key: string,
  options: Options,
) {
  const listed = (kind: unknown): boolean => options.some(({ shape }) => shape[key].safeParse(kind).success);
  const other = z.looseObject({}).refine((value) => !listed(value[key]));
  return z.union([z.discriminatedUnion(key, options), other.transform(() => undefined)]);
}

const id = z.string();
const status = z.string().optional();

/** An item is Codex's record of one message, tool call or other event of a turn. */
const itemSchema = openUnion('type', [
  z.object({ type: z.literal('agentMessage'), text: z.string() }),
  z.object({ type: z.literal('reasoning'), summary: z.array(z.string()), content: z.array(z.string()) }),
  z.object({ type: z.literal('contextCompaction') }),
  z.object({ type: z.literal('subAgentActivity'), agentThreadId: id, model: z.string().nullish() }),
  z.object({
    type: z.literal('commandExecution'),
    id,
    status,
    command: z.string(),
    cwd: z.string(),
    aggregatedOutput: z.string().nullable(),
    exitCode: z.number().nullable(),
  }),
  z.object({ type: z.literal('fileChange'), id, status, changes: z.unknown() }),
  z.object({ type: z.literal('imageView'), id, status, path: z.string() }),
  z.object({ type: z.literal('webSearch'), id, status, query: z.string(), action: z.unknown() }),
  z.object({
    type: z.literal('mcpToolCall'),
    id,
    status,
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown(),
    result: z
      .object({ content: z.array(z.object({ text: z.string().optional() })), structuredContent: z.unknown() })
      .nullish(),
    error: z.object({ message: z.string() }).nullish(),
  }),
  z.object({
    type: z.literal('collabAgentToolCall'),
    id,
    status,
    tool: z.string(),
    prompt: z.string().nullable(),
    model: z.string().nullable(),
    receiverThreadIds: z.array(id),
  }),
]);

const output = z.union([
  z.string(),
  z.array(z.object({ text: z.string().default('') })).transform((parts) => parts.map(({ text }) => text).join('')),
]);

/** An item of the conversation with the model, in the Responses API's shape. */
const rawItemSchema = openUnion('type', [
  z.object({
    type: z.literal('function_call'),
    call_id: id,
    name: z.string(),
    namespace: z.string().nullish(),
    arguments: z.string(),
  }),
  z.object({ type: z.literal('custom_tool_call'), call_id: id, name: z.string(), input: z.string() }),
  z.object({ type: z.literal('tool_search_call'), call_id: id, arguments: z.unknown() }),
  z.object({ type: z.literal(['function_call_output', 'custom_tool_call_output']), call_id: id.optional(), output }),
  z.object({ type: z.literal('tool_search_output'), call_id: id }),
]);

const usageSchema = z.object({
  inputTokens: z.number(),
  cachedInputTokens: z.number(),
  cacheWriteInputTokens: z.number().default(0),
  outputTokens: z.number(),
  reasoningOutputTokens: z.number(),
});

const turnErrorSchema = z.object({
  message: z.string(),
  codexErrorInfo: z.unknown(),
  additionalDetails: z.string().nullish(),
});

const notification = <Method extends string, Shape extends z.ZodRawShape>(method: Method, shape: Shape) =>
  z.object({ method: z.literal(method), params: z.object({ threadId: id }).and(z.object(shape)) });

export const notificationSchema = openUnion('method', [
  notification('turn/started', { turn: z.object({ id }) }),
  notification('turn/completed', { turn: z.object({ status: z.string(), error: turnErrorSchema.nullable() }) }),
  notification('error', { error: turnErrorSchema, willRetry: z.boolean() }),
  notification('item/started', { item: itemSchema }),
  notification('item/completed', { item: itemSchema }),
  notification('item/commandExecution/terminalInteraction', { itemId: id, stdin: z.string() }),
  notification('rawResponseItem/completed', { item: rawItemSchema }),
  notification('rawResponse/completed', { usage: usageSchema.nullable() }),
  notification('hook/completed', {
    run: z.object({ entries: z.array(z.object({ kind: z.string(), text: z.string() })) }),
  }),
  notification('model/rerouted', { toModel: z.string() }),
]);

/** A response has an id, a notification a method, and a request both. */
export const messageSchema = z
  .looseObject({
    id: z.union([z.string(), z.number()]).optional(),
    method: z.string().optional(),
    error: z.object({ message: z.string() }).optional(),
  })
  .refine((message) => message.id !== undefined || message.method !== undefined);

export const threadStartedSchema = z.object({ thread: z.object({ id }), model: z.string() });

export const skillListSchema = z.object({
  data: z.array(z.object({ cwd: z.string(), skills: z.array(z.object({ path: z.string(), scope: z.string() })) })),
});

export const announcementSchema = z.object({
  tool_use_id: id,
  tool_name: z.enum(['Bash', 'apply_patch']),
  tool_input: z.object({ command: z.string() }),
});

export type Notification = NonNullable<z.output<typeof notificationSchema>>;
export type Message = z.output<typeof messageSchema>;
export type Item = NonNullable<z.output<typeof itemSchema>>;
export type ToolItem = Extract<Item, { id: string }>;
export type RawItem = NonNullable<z.output<typeof rawItemSchema>>;
export type Usage = z.output<typeof usageSchema>;
export type TurnError = z.output<typeof turnErrorSchema>;
export type SkillList = z.output<typeof skillListSchema>;
export type Announcement = z.output<typeof announcementSchema>;
