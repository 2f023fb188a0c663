import { z } from '@bench/core/spi';

const variable = z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable');

const gatewaySchema = z.strictObject({
  api: z.enum(['openai-chat', 'openai-responses', 'anthropic-messages', 'gemini']).describe('What the agent speaks'),
  url: z.url({ protocol: /^https?$/ }).describe("The provider's base URL, as the agent would be given it"),
  url_env: variable.describe('The variable from which the agent takes its base URL'),
  key_env: variable.describe(
    'The variable from which the agent takes its key, and which holds the key on this machine',
  ),
  model_env: variable.optional().describe('The variable from which the agent takes its model'),
});

export const optionsSchema = z.strictObject({
  run: z.tuple([z.string().min(1)], z.string()).describe('The program and its arguments; no shell is involved'),
  variables: z.record(variable, z.string()).optional().describe('Set for the agent, and stored with the results'),
  auth_method: z.string().min(1).optional().describe("The id of one of the agent's ways to authenticate"),
  gateway: gatewaySchema.optional().describe("How to send the agent's model calls through bench's gateway"),
});

export type Options = z.output<typeof optionsSchema>;

export type GatewayOptions = z.output<typeof gatewaySchema>;
