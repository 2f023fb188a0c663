import type { AgentSettings, HarnessContract, Refusal } from '@bench/core/spi';
import { parseModel } from './providers.js';
import { enabledTools } from './tools.js';

export const contract: HarnessContract = {
  system_prompt: 'enforced',
  plugins: 'enforced',
  permission_mode: 'enforced',
  allowed_tools: 'enforced',
  disallowed_tools: 'enforced',
  model: 'enforced',
  variant: 'enforced',
  endpoint: 'enforced',
  // Pi never asks for permission, so it cannot keep the modes that do.
  permission_modes: ['plan', 'bypassPermissions'],
  system_prompt_mode: 'append',
  cooperative_stop: true,
  reports_steps: true,
  reports_usage: true,
  reports_cost: true,
};

const THINKING_LEVELS = ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

function refuseModel({ model }: AgentSettings): Refusal | undefined {
  if (!parseModel(model)) {
    return {
      key: 'model',
      message: model === undefined ? 'pi needs a model' : `pi cannot tell the provider of the model "${model}"`,
      fix: 'write it as provider/model, such as anthropic/claude-sonnet-4-6, or run with --mock-llm',
    };
  }
  const level = THINKING_LEVELS.find((name) => model?.endsWith(`:${name}`));
  if (level === undefined) return undefined;
  return {
    key: 'model',
    message: `pi reads ":${level}" as a thinking level, not as part of the model's name`,
    fix: `remove it, and write variant: ${level}`,
  };
}

function refuseVariant({ variant }: AgentSettings): Refusal | undefined {
  if (variant === undefined || THINKING_LEVELS.includes(variant)) return undefined;
  return {
    key: 'variant',
    message: `pi has no thinking level "${variant}"`,
    fix: `write one of ${THINKING_LEVELS.join(', ')}`,
  };
}

function refuseHiddenSkills(settings: AgentSettings): Refusal | undefined {
  if (!settings.plugins) return undefined;
  if (settings.disallowed_tools?.includes('Skill')) {
    return {
      key: 'disallowed_tools',
      message: 'pi loads a skill by reading its file, so it cannot deny Skill while plugins are set',
      fix: 'remove Skill from disallowed_tools, or remove plugins',
    };
  }
  if (enabledTools(settings).some((name) => name === 'read' || name === 'bash')) return undefined;
  return {
    key: 'plugins',
    message: 'pi shows skills only to an agent that has Read or Bash, and these settings leave it neither',
    fix: 'allow Read, or remove plugins',
  };
}

function refuseLoginAtEndpoint({ endpoint, login_file }: AgentSettings): Refusal | undefined {
  if (!endpoint || login_file === undefined) return undefined;
  return {
    key: 'login_file',
    message: "pi prefers a stored login to the endpoint's key, and would send that login to the endpoint",
    fix: 'remove login_file or endpoint',
  };
}

export function refuse(settings: AgentSettings, run: { mock: boolean }): Refusal[] {
  const checks = [refuseVariant, refuseHiddenSkills, refuseLoginAtEndpoint];
  return (run.mock ? checks : [refuseModel, ...checks]).flatMap((check) => check(settings) ?? []);
}
