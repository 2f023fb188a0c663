import { z } from 'zod';
import { mcpToolSchema } from '../contract/mcp-names.js';

const count = z.int().nonnegative().optional();
const usage = z
  .strictObject({ input: count, cache_read: count, cache_write: count, output: count, reasoning: count })
  .optional()
  .describe('Tokens that the model reports for this step');

const call = <Name extends string, Input extends z.ZodRawShape>(tool: Name, input: Input) =>
  z.strictObject({ tool: z.literal(tool), input: z.strictObject(input), usage });

const plainCalls = [
  call('Read', { path: z.string() }),
  call('Write', { path: z.string(), content: z.string() }),
  call('Edit', { path: z.string(), old: z.string(), new: z.string() }),
  call('Bash', { command: z.string() }),
  call('Glob', { pattern: z.string(), path: z.string().optional() }),
  call('Grep', { pattern: z.string(), path: z.string().optional() }),
  call('Skill', { name: z.string() }),
  call('WebFetch', { url: z.string() }),
] as const;

const say = z.strictObject({
  say: z.string(),
  stop: z.enum(['output_cap', 'refusal']).optional().describe('The reply ends as this failure of the model'),
  usage,
});
const failure = z.strictObject({
  error: z.int().min(400).max(599).describe('HTTP status of the reply'),
  times: z.int().positive().optional().describe('Fail this many requests, then go on; always when left out'),
});

const mcpCall = z.strictObject({
  tool: mcpToolSchema,
  input: z.record(z.string(), z.unknown()).default({}).describe("The tool's own arguments"),
  usage,
});

const subagentStep = z.union([z.discriminatedUnion('tool', plainCalls), say, failure, mcpCall]);
const subagent = z.strictObject({
  tool: z.enum(['Agent', 'Task']),
  input: z.strictObject({ prompt: z.string() }),
  steps: z.array(subagentStep).optional().describe('What the model does for the subagent'),
  usage,
});

const toolStep = z.discriminatedUnion('tool', [...plainCalls, subagent]);

export { say as mockSaySchema, usage as mockUsageSchema };

export const mockStepSchema = z.union([toolStep, say, failure, mcpCall]);

/** One reply of the scripted model: a tool call, a message that ends the agent's turn, or an HTTP error. */
export type MockStep = z.output<typeof mockStepSchema>;

/** A scripted tool call, in canonical names. */
export type MockToolStep = z.output<typeof toolStep | typeof mcpCall>;
