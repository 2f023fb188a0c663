import type { AgentSettings, HarnessContract, Refusal } from '@bench/core/spi';

export const contract: HarnessContract = {
  system_prompt: 'enforced',
  plugins: 'enforced',
  permission_mode: 'enforced',
  // Codex reads, searches and can write through one shell, so no list of tools would mean what it says.
  allowed_tools: 'unsupported',
  disallowed_tools: 'unsupported',
  model: 'enforced',
  variant: 'enforced',
  endpoint: 'enforced',
  // Its `workspace-write` runs any command without asking, which neither `default` nor `acceptEdits` does.
  permission_modes: ['plan', 'bypassPermissions'],
  system_prompt_mode: 'append',
  cooperative_stop: true,
  reports_steps: true,
  reports_usage: true,
  reports_cost: false,
};

/** Codex also has `ultra` and `persistent`, which are ways of working rather than an effort that the model is sent. */
const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

function refuseVariant({ variant }: AgentSettings): Refusal | undefined {
  if (variant === undefined || EFFORTS.includes(variant)) return undefined;
  return {
    key: 'variant',
    message: `codex has no reasoning effort "${variant}"`,
    fix: `write one of ${EFFORTS.join(', ')}`,
  };
}

function refuseProvider({ model, endpoint }: AgentSettings): Refusal | undefined {
  if (endpoint || !model?.includes('/')) return undefined;
  return {
    key: 'model',
    message: `codex would ask OpenAI for a model named "${model}"`,
    fix: 'write the name without a provider, such as gpt-5.5, or set endpoint for another server',
  };
}

function refuseLoginAtEndpoint({ endpoint, login_file }: AgentSettings): Refusal | undefined {
  if (!endpoint || login_file === undefined) return undefined;
  return {
    key: 'login_file',
    message: "codex calls an endpoint with the endpoint's key, so the login would not be used",
    fix: 'remove login_file or endpoint',
  };
}

export function refuse(settings: AgentSettings, run: { mock: boolean }): Refusal[] {
  const checks = [refuseVariant, refuseLoginAtEndpoint];
  return (run.mock ? checks : [refuseProvider, ...checks]).flatMap((check) => check(settings) ?? []);
}
