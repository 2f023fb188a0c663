import type { HarnessContract } from '@bench/core/spi';

/** No cooperative stop: any signal ends `opencode run` at once, without the tokens of the step in flight. */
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
  // The other two modes ask before some calls, and `opencode run` ends at the first question that is declined.
  permission_modes: ['plan', 'bypassPermissions'],
  system_prompt_mode: 'append',
  reports_steps: true,
  reports_usage: true,
  reports_cost: true,
};

/**
 * A running server keeps its own configuration, so only settings sent with the prompt are enforced. A prompt can carry
 * system text and tool rules too, but subagents get neither the text nor an allowlist. There is no cooperative stop:
 * an aborted session does stop, but the server may drop the tokens of a step in flight.
 */
export const attachedContract: HarnessContract = {
  model: 'enforced',
  variant: 'enforced',
  reports_steps: true,
  reports_usage: true,
  reports_cost: true,
};
