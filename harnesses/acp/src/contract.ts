import type { HarnessContract, Refusal } from '@bench/core/spi';
import { builtInProfile, profileOf } from './agents/index.js';
import type { Options } from './agents/options.js';
import type { Settings } from './agents/profile.js';

/**
 * What the protocol gives with any agent. It has no tool list and no system prompt, and an agent need not ask before
 * it acts, so no restriction can be kept. It marks no model call, and a subagent's tool calls may be left out.
 */
export const contract: HarnessContract = {
  permission_mode: 'enforced',
  permission_modes: ['bypassPermissions'],
  program: 'enforced',
  mcp_servers: 'enforced',
  follow_ups: 'enforced',
  cooperative_stop: true,
};

export function contractFor(options: Options): HarnessContract {
  return { ...contract, ...profileOf(options)?.contract };
}

export function refuse(settings: Settings, { mock }: { mock: boolean }): Refusal[] {
  const { options } = settings;
  const [program, ...args] = options.run;
  const profile = profileOf(options);
  if (!profile) {
    const message = `is missing, so under --mock-llm ${program} would call its real model`;
    const fix = 'say there which variables give it a base URL and a key, or run without --mock-llm';
    return mock ? [{ key: 'options.gateway', message, fix }] : [];
  }

  const refusals: Refusal[] = [];
  const { acpArguments } = profile;
  if (acpArguments && !args.some((word) => acpArguments.includes(word))) {
    const message = `does not start ${program} as an ACP agent`;
    refusals.push({ key: 'options.run', message, fix: `add ${acpArguments[0]}` });
  }
  if (options.gateway && builtInProfile(options)) {
    const fix = 'remove it, and set agent.endpoint for another server';
    refusals.push({ key: 'options.gateway', message: `is built in for ${program}`, fix });
  }
  if (builtInProfile(options) && settings.model && args.some((word) => /^(-m|--model)(=|$)/.test(word))) {
    refusals.push({ key: 'options.run', message: 'names a model, and so does agent.model', fix: 'keep agent.model' });
  }
  const ofModel = mock ? undefined : profile.refuseModel?.(settings);
  return ofModel ? [...refusals, { key: 'model', ...ofModel }] : refusals;
}
