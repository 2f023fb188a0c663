import type { AgentSettings, HarnessContract, HarnessRestrictions, Refusal } from '@bench/core/spi';

/** Tool lists are unsupported: Codex reads, searches and writes through one shell, so a list could not be enforced. */
export const contract: HarnessContract = {
  system_prompt: 'enforced',
  plugins: 'enforced',
  permission_mode: 'enforced',
  model: 'enforced',
  variant: 'enforced',
  endpoint: 'enforced',
  program: 'enforced',
  project_config: 'enforced',
  mcp_servers: 'enforced',
  follow_ups: 'enforced',
  // Its `workspace-write` runs any command without asking, which neither `default` nor `acceptEdits` does.
  permission_modes: ['plan', 'bypassPermissions'],
  system_prompt_mode: 'append',
  cooperative_stop: true,
  reports_steps: true,
  reports_usage: true,
};

/** Codex's `ultra` and `persistent` are left out: they are modes of Codex, not efforts that are sent to the model. */
const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

export const restrictions: HarnessRestrictions = { variants: EFFORTS, noLoginAtEndpoint: true };

export function refuse({ model, endpoint }: AgentSettings, run: { mock: boolean }): Refusal[] {
  if (run.mock || endpoint || !model?.includes('/')) return [];
  const fix = 'write the name without a provider, such as gpt-5.5, or set endpoint for another server';
  return [{ key: 'model', message: `codex would ask OpenAI for a model named "${model}"`, fix }];
}
