import { z } from 'zod';
import { PERMISSION_MODES } from '../contract/contract.js';
import { mcpServersLayerSchema, mergedMcpServersSchema } from './mcp.js';
import { pathText, text, variableName } from './scalars.js';
import { unsettable } from './unsettable.js';

const TRIAL_VARIABLES = ['HOME', 'PATH', 'TMPDIR'];

const passedVariable = variableName.refine((name) => !TRIAL_VARIABLES.includes(name), {
  error: ({ input }) => `cannot pass ${String(input)}, which bench sets for each trial`,
});

const endpoint = {
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).describe('The base URL'),
  api_key_env: variableName.optional().describe('The host variable that holds the key'),
  cost_tags: z.record(text, z.string()).optional().describe('Labels sent with each request'),
};

const harness = text.describe('The agent program, by its registered name');

const settings = {
  program: pathText.describe('An executable to run in place of the one on PATH, such as another version'),
  model: text.describe('The model, as the harness names it'),
  variant: text.describe('Reasoning effort'),
  permission_mode: z.enum(PERMISSION_MODES).describe('Left out, the agent works unattended'),
  allowed_tools: z.array(text).describe('The only tools that the agent has; an empty list restricts nothing'),
  disallowed_tools: z.array(text).describe('Tools withheld from the agent'),
  system_prompt: text.describe('Instructions for the agent'),
  system_prompt_file: pathText.describe('A file that holds the system prompt'),
  plugins: z.array(pathText).describe('Folders of NAME/SKILL.md'),
  project_config: z
    .boolean()
    .describe("Whether the workspace's own instructions, skills and rules load; true by default"),
  env: z.array(passedVariable).describe('Host variables to pass; nothing else is inherited'),
  login_file: pathText.describe("A subscription login, copied into the trial's HOME"),
  options: z.record(z.string(), z.unknown()).describe("Checked by the harness's own schema"),
};

const layered = unsettable({
  ...settings,
  mcp_servers: mcpServersLayerSchema,
  endpoint: z
    .strictObject(unsettable({ ...endpoint, cost_tags: z.record(text, z.string().nullable()) }))
    .describe('A gateway or a local model'),
});

const onePrompt = z.refine<{ system_prompt?: unknown; system_prompt_file?: unknown }>(
  (agent) => !(agent.system_prompt && agent.system_prompt_file),
  { path: ['system_prompt_file'], error: 'cannot stand beside system_prompt: keep one of the two' },
);

export const agentLayerSchema = z.strictObject({ harness: harness.nullish(), ...layered }).check(onePrompt);

export const agentDefaultsSchema = z
  .strictObject({
    ...agentLayerSchema.shape,
    by_harness: z
      .record(text, z.strictObject(layered).check(onePrompt))
      .optional()
      .describe('Settings that apply only when the final harness is the one named'),
  })
  .check(onePrompt);

export const mergedAgentSchema = z
  .object({ harness, ...settings, mcp_servers: mergedMcpServersSchema, endpoint: z.object(endpoint) })
  .partial();
