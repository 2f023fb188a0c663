import { z } from 'zod';
import { mockSaySchema, mockUsageSchema } from './mock.js';
import { text, variableName } from './scalars.js';

export const judgeSchema = z.strictObject({
  model: text.optional().describe('The default model, as PROVIDER/NAME: anthropic, deepseek or openai'),
  reasoning_model: text.optional().describe('The model for evaluations that say "model: reasoning"'),
  endpoint: z
    .strictObject({
      url: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).describe('The base URL'),
      api_key_env: variableName.optional().describe('The host variable that holds the key'),
    })
    .optional()
    .describe("A gateway or a local server that speaks the provider's API"),
  timeout_seconds: z.number().positive().max(86_400).optional().describe('For one verdict; 300 by default'),
});

/** `judge` of `bench.yaml`. */
export type JudgeSettings = z.output<typeof judgeSchema>;

export const mockJudgeSchema = z.union([
  z.strictObject({ score: z.number().min(0).max(100), feedback: z.string().optional(), usage: mockUsageSchema }),
  mockSaySchema,
  z.strictObject({ error: z.int().min(400).max(599).describe('HTTP status of every reply') }),
]);

/** What the scripted judge gives: a score, a literal reply, or an HTTP error. */
export type MockJudge = z.output<typeof mockJudgeSchema>;
