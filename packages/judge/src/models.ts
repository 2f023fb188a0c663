import type { EvaluatorModel, JudgeSettings, ModelRefusal } from '@bench/core/spi';

export const DEFAULT_TIMEOUT_SECONDS = 300;

export const ROLES = ['default', 'reasoning'] as const;

export type Role = (typeof ROLES)[number];

const SETTINGS = { default: 'model', reasoning: 'reasoning_model' } as const;

const PROVIDERS = new Map<string, Omit<EvaluatorModel, 'name'>>([
  [
    'anthropic',
    {
      wire: 'anthropic-messages',
      url: 'https://api.anthropic.com',
      urlVariable: 'ANTHROPIC_BASE_URL',
      keyVariable: 'ANTHROPIC_API_KEY',
    },
  ],
  ['deepseek', { wire: 'openai-chat', url: 'https://api.deepseek.com', keyVariable: 'DEEPSEEK_API_KEY' }],
  [
    'openai',
    {
      wire: 'openai-chat',
      url: 'https://api.openai.com/v1',
      urlVariable: 'OPENAI_BASE_URL',
      keyVariable: 'OPENAI_API_KEY',
    },
  ],
]);

/** The judge of a scripted run that sets no model. The scripted server's address replaces `url`. */
const SCRIPTED_JUDGE: EvaluatorModel = { name: 'scripted/judge', wire: 'openai-chat', url: '' };

export function nameFor(settings: JudgeSettings, role: Role): string | undefined {
  return settings[SETTINGS[role]];
}

/** @param setting where the model's name was written, for a message */
export function modelFor(
  settings: JudgeSettings,
  role: Role,
  mock: boolean,
  setting = `judge.${SETTINGS[role]}`,
): EvaluatorModel | ModelRefusal {
  const key = SETTINGS[role];
  const name = nameFor(settings, role);
  if (!name) {
    if (mock) return SCRIPTED_JUDGE;
    return {
      message: `llm_judge has no model to ask, since judge.${key} is not set`,
      fix: `add "judge: {${key}: PROVIDER/NAME}" to bench.yaml, or give ${key} to createJudge`,
    };
  }
  const provider = PROVIDERS.get(/^([^/]+)\/./.exec(name)?.[1] ?? '');
  if (!provider) {
    return {
      message: `${setting} is "${name}", which is not a model of a known provider`,
      fix: `write PROVIDER/NAME with one of ${[...PROVIDERS.keys()].join(', ')}; for any other OpenAI-compatible server, write openai/NAME and set judge.endpoint`,
    };
  }
  const { endpoint } = settings;
  // The provider's API key is never sent to a custom endpoint.
  if (endpoint) return { name, wire: provider.wire, url: endpoint.url, keyVariable: endpoint.api_key_env };
  return { name, ...provider };
}
