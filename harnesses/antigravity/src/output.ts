import { z } from '@bench/core/spi';

const count = z.number().nonnegative().default(0);
const text = z.string().default('');
const callSchema = z.object({
  name: z.string(),
  server_name: z.string().nullish(),
  args: z.record(z.string(), z.unknown()).default({}),
});

export const usageSchema = z.object({
  prompt_token_count: count,
  cached_content_token_count: count,
  candidates_token_count: count,
  thoughts_token_count: count,
});

/** The SDK's `Step`. It comes again with each change, until its status is DONE or ERROR. */
const stepSchema = z.object({
  id: z.string(),
  trajectory_id: z.string(),
  source: z.string(),
  target: z.string(),
  status: z.string(),
  content: text,
  thinking: text,
  error: text,
  http_code: count,
  tool_calls: z.array(callSchema).default([]),
});

/** A line that the bridge prints. A trajectory is the conversation of one agent or subagent. */
export const lineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready'), model: z.string() }),
  callSchema.extend({ type: z.literal('call'), trajectory_id: z.string() }),
  callSchema.extend({ type: z.literal('result'), trajectory_id: z.string(), output: z.string() }),
  z.object({ type: z.literal('step'), step: stepSchema }),
  z.object({ type: z.literal('usage'), trajectory_id: z.string(), total: usageSchema }),
  z.object({ type: z.literal('end'), error: z.string().nullable() }),
]);

export type Call = z.output<typeof callSchema>;
export type Step = z.output<typeof stepSchema>;
export type Usage = z.output<typeof usageSchema>;
