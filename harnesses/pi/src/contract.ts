import type { AgentSettings, HarnessContract, HarnessRestrictions, Refusal } from '@bench/core/spi';
import { parseModel } from './providers.js';

export const contract: HarnessContract = {
  system_prompt: 'enforced',
  plugins: 'enforced',
  permission_mode: 'enforced',
  allowed_tools: 'enforced',
  disallowed_tools: 'enforced',
  model: 'enforced',
  variant: 'enforced',
  endpoint: 'enforced',
  program: 'enforced',
  project_config: 'enforced',
  mcp_servers: 'enforced',
  follow_ups: 'enforced',
  // Pi never asks for permission, so it cannot enforce the modes that ask.
  permission_modes: ['plan', 'bypassPermissions'],
  system_prompt_mode: 'append',
  cooperative_stop: true,
  reports_steps: true,
  reports_usage: true,
  reports_cost: true,
};

const THINKING_LEVELS = ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

export const restrictions: HarnessRestrictions = {
  variants: THINKING_LEVELS,
  // Pi loads a skill by reading its file.
  skillTools: ['Read', 'Bash'],
  // Pi prefers a stored login to the endpoint's key, and would send that login to the endpoint.
  noLoginAtEndpoint: true,
};

export function refuse({ model }: AgentSettings, run: { mock: boolean }): Refusal[] {
  if (run.mock) return [];
  if (!parseModel(model)) {
    const message = model === undefined ? 'pi needs a model' : `pi cannot tell the provider of the model "${model}"`;
    const fix = 'write it as provider/model, such as anthropic/claude-sonnet-4-6, or run with --mock-llm';
    return [{ key: 'model', message, fix }];
  }
  const level = THINKING_LEVELS.find((name) => model?.endsWith(`:${name}`));
  if (level === undefined) return [];
  const message = `pi reads ":${level}" as a thinking level, not as part of the model's name`;
  return [{ key: 'model', message, fix: `remove it, and write variant: ${level}` }];
}
