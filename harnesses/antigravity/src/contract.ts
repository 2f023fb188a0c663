import type { AgentSettings, HarnessContract, HarnessRestrictions, Refusal } from '@bench/core/spi';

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
  permission_modes: ['plan', 'bypassPermissions'],
  system_prompt_mode: 'append',
  cooperative_stop: true,
  reports_steps: true,
  reports_usage: true,
};

const MAX_PROMPT_BYTES = 191_000;
const THINKING_LEVELS = ['minimal', 'low', 'medium', 'high', 'extra_high'];

export const restrictions: HarnessRestrictions = { variants: THINKING_LEVELS, skillTools: ['Read', 'Bash'] };

/** The name that the Gemini API knows. `google/` is allowed so that one name serves several harnesses. */
export const modelId = (model: string): string => model.replace(/^google\//, '');

function refuseModel({ model, endpoint }: AgentSettings): Refusal | undefined {
  const fix = 'write a Gemini model, such as gemini-3.8-flash, or run with --mock-llm';
  if (model === undefined) return { key: 'model', message: 'antigravity needs a model', fix };
  if (endpoint || !modelId(model).includes('/')) return undefined;
  return { key: 'model', message: `antigravity calls the Gemini API alone, which has no model "${model}"`, fix };
}

/** 0.1.22 cuts a message at 192,000 bytes, its own wrapping included, and the SDK blanks control characters. */
function refusePrompt(prompt: string): Refusal | undefined {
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

/** For a message that was not known, or not yet whole, when the task was planned. */
export function checkedMessage(message: string): string {
  const refusal = refusePrompt(message);
  if (refusal) throw new Error(`${refusal.message}: ${refusal.fix}`);
  return message;
}

export function refuse(settings: AgentSettings, run: { mock: boolean; prompt: string }): Refusal[] {
  return [run.mock ? undefined : refuseModel(settings), refusePrompt(run.prompt)].flatMap((found) => found ?? []);
}
