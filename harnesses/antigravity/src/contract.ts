import type { AgentSettings, HarnessContract, Refusal } from '@bench/core/spi';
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
  permission_modes: ['plan', 'bypassPermissions'],
  system_prompt_mode: 'append',
  cooperative_stop: true,
  reports_steps: true,
  reports_usage: true,
  reports_cost: false,
};

const MAX_PROMPT_BYTES = 191_000;
const THINKING_LEVELS = ['minimal', 'low', 'medium', 'high', 'extra_high'];

/** The name that the Gemini API knows. `google/` is allowed so that one name serves several harnesses. */
export const modelId = (model: string): string => model.replace(/^google\//, '');

function refuseModel({ model, endpoint }: AgentSettings): Refusal | undefined {
  const fix = 'write a Gemini model, such as gemini-3.8-flash, or run with --mock-llm';
  if (model === undefined) return { key: 'model', message: 'antigravity needs a model', fix };
  if (endpoint || !modelId(model).includes('/')) return undefined;
  return { key: 'model', message: `antigravity calls the Gemini API alone, which has no model "${model}"`, fix };
}

function refuseVariant({ variant }: AgentSettings): Refusal | undefined {
  if (variant === undefined || THINKING_LEVELS.includes(variant)) return undefined;
  return {
    key: 'variant',
    message: `antigravity has no thinking level "${variant}"`,
    fix: `write one of ${THINKING_LEVELS.join(', ')}`,
  };
}

function refuseHiddenSkills(settings: AgentSettings): Refusal | undefined {
  if (!settings.plugins) return undefined;
  if (settings.disallowed_tools?.includes('Skill')) {
    return {
      key: 'disallowed_tools',
      message: 'antigravity loads a skill by reading its file, so it cannot deny Skill while plugins are set',
      fix: 'remove Skill from disallowed_tools, or remove plugins',
    };
  }
  if (enabledTools(settings).some((name) => name === 'view_file' || name === 'run_command')) return undefined;
  return {
    key: 'plugins',
    message: 'antigravity needs Read or Bash to load a skill, and these settings leave it neither',
    fix: 'allow Read, or remove plugins',
  };
}

/** 0.1.22 cuts a message at 192,000 bytes, its own wrapping included, and the SDK blanks control characters. */
export function refusePrompt(prompt: string): Refusal | undefined {
  const bytes = Buffer.byteLength(prompt);
  if (bytes > MAX_PROMPT_BYTES) {
    return {
      key: 'harness',
      message: `antigravity would cut this prompt of ${bytes} bytes short`,
      fix: `keep it within ${MAX_PROMPT_BYTES} bytes, and put the rest in a file of the workspace`,
    };
  }
  const control = /[^\P{Cc}\t\n\r]/u.exec(prompt)?.[0];
  if (control === undefined) return undefined;
  const code = control.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return {
    key: 'harness',
    message: `antigravity would replace the prompt's control character U+${code} with a space`,
    fix: 'remove it from the prompt',
  };
}

export function refuse(settings: AgentSettings, run: { mock: boolean; prompt: string }): Refusal[] {
  const checks = [refuseVariant, refuseHiddenSkills, () => refusePrompt(run.prompt)];
  return (run.mock ? checks : [refuseModel, ...checks]).flatMap((check) => check(settings) ?? []);
}
