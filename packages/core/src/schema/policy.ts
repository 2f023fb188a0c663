import { z } from 'zod';
import { pathText, text } from './scalars.js';

export const policySchema = z.strictObject({
  root: pathText.optional().describe('The repository under study, which the agent can read'),
  commands: z
    .array(z.array(text).min(1))
    .optional()
    .describe("How the product's public commands begin; the first is {{command_prefix}}"),
  observe: z
    .enum(['events', 'syscalls'])
    .optional()
    .describe('syscalls: also record the files that were really opened'),
});
