import { PERMISSION_MODES } from '@bench/core/plan';
import { instructions, isolation, prompt, skills, systemPrompt, systemPromptMode } from './context.js';
import { followUps } from './conversation.js';
import { mcpServers } from './mcp.js';
import { endpoint, model, providerErrors, variant } from './model.js';
import type { Probe } from './probe.js';
import { program, projectConfig } from './project.js';
import { cost, steps, usage } from './reporting.js';
import { allowedTools, disallowedTools, permissionMode, unattended } from './restrictions.js';
import { key, metering, network, replay } from './sealing.js';
import { cooperativeStop } from './stop.js';

/** By cell. */
export const CONTRACT_PROBES: Readonly<Record<string, Probe>> = {
  system_prompt: systemPrompt,
  system_prompt_mode: systemPromptMode,
  plugins: skills,
  allowed_tools: allowedTools,
  disallowed_tools: disallowedTools,
  model,
  variant,
  endpoint,
  program,
  project_config: projectConfig,
  mcp_servers: mcpServers,
  follow_ups: followUps,
  cooperative_stop: cooperativeStop,
  reports_steps: steps,
  reports_usage: usage,
  reports_cost: cost,
  ...Object.fromEntries(PERMISSION_MODES.map((mode) => [`permission_mode.${mode}`, permissionMode(mode)])),
};

/** Probes that every harness that calls a model must pass, whatever its contract says. */
export const BASIC_PROBES: Readonly<Record<string, Probe>> = {
  prompt,
  instructions,
  unattended,
  isolation,
  provider_errors: providerErrors,
};

/** Probes that a harness must pass when it names its provider, and so runs on a closed network by default. */
export const SEALING_PROBES: Readonly<Record<string, Probe>> = { network, key, metering, replay };
