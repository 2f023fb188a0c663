import { z } from 'zod';
import { pathText, text } from './scalars.js';

const patterns = z
  .array(
    text.refine((glob) => !/^[/!]|(^|\/)\.\.(\/|$)/.test(glob), 'must be a pattern inside policy.root, such as src/**'),
  )
  .optional();

export const policySchema = z.strictObject({
  root: pathText.optional().describe('The repository under study, which the agent can read'),
  categories: z
    .strictObject({ docs: patterns, examples: patterns, tests: patterns, source: patterns })
    .optional()
    .describe('What the files under root are; conventional folder names by default'),
  commands: z
    .array(z.array(text).min(1))
    .optional()
    .describe("How the product's public commands begin; the first is {{command_prefix}}"),
  observe: z
    .enum(['events', 'syscalls'])
    .optional()
    .describe('syscalls: record the files that were really opened; the default when something forbidden is in view'),
});
