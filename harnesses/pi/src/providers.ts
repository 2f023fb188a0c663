import type { AgentSettings, ModelProvider } from '@bench/core/spi';

const zen = (base: string): ModelProvider => ({
  url: `${base}/openai/v1`,
  urlByWire: { 'anthropic-messages': `${base}/anthropic`, gemini: `${base}/google/v1beta` },
});

/** The providers of Pi 1.10.0's catalogue, with the variables from which it takes their keys. */
const PROVIDERS = new Map<string, ModelProvider & { keys: string[] }>([
  [
    'amazon-bedrock',
    {
      keys: ['AWS_BEARER_TOKEN_BEDROCK'],
      hosts: ['bedrock-runtime.*-*-*.amazonaws.com', 'sts.*-*-*.amazonaws.com', 'sts.amazonaws.com'],
    },
  ],
  [
    'anthropic',
    {
      keys: ['ANTHROPIC_API_KEY', 'ANTHROPIC_OAUTH_TOKEN', 'ANTHROPIC_AUTH_TOKEN'],
      url: 'https://api.anthropic.com',
      urlVariable: 'ANTHROPIC_BASE_URL',
    },
  ],
  [
    'azure',
    {
      keys: ['AZURE_OPENAI_API_KEY'],
      hosts: ['*.openai.azure.com', '*.cognitiveservices.azure.com', '*.services.ai.azure.com'],
    },
  ],
  ['baseten', { keys: ['BASETEN_API_KEY'], url: 'https://inference.baseten.co/v1' }],
  ['cerebras', { keys: ['CEREBRAS_API_KEY'], url: 'https://api.cerebras.ai/v1' }],
  ['deepseek', { keys: ['DEEPSEEK_API_KEY'], url: 'https://api.deepseek.com' }],
  [
    'fireworks',
    {
      keys: ['FIREWORKS_API_KEY'],
      url: 'https://api.fireworks.ai/inference/v1',
      urlByWire: { 'anthropic-messages': 'https://api.fireworks.ai/inference' },
    },
  ],
  ['github-copilot', { keys: ['COPILOT_GITHUB_TOKEN'], hosts: ['*.githubcopilot.com', 'api.github.com'] }],
  [
    'google',
    {
      keys: ['GEMINI_API_KEY'],
      url: 'https://generativelanguage.googleapis.com/v1beta',
      urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    },
  ],
  [
    'google-vertex',
    {
      keys: ['GOOGLE_CLOUD_API_KEY'],
      hosts: ['aiplatform.googleapis.com', '*-aiplatform.googleapis.com', 'oauth2.googleapis.com'],
    },
  ],
  ['groq', { keys: ['GROQ_API_KEY'], url: 'https://api.groq.com/openai/v1' }],
  ['huggingface', { keys: ['HF_TOKEN'], url: 'https://router.huggingface.co/v1' }],
  ['kimi-coding', { keys: ['KIMI_API_KEY'], url: 'https://api.kimi.com/coding/v1' }],
  ['minimax', { keys: ['MINIMAX_API_KEY'], url: 'https://api.minimax.io/anthropic' }],
  ['mistral', { keys: ['MISTRAL_API_KEY'], url: 'https://api.mistral.ai' }],
  ['moonshotai', { keys: ['MOONSHOT_API_KEY'], url: 'https://api.moonshot.ai/v1' }],
  ['nvidia', { keys: ['NVIDIA_API_KEY'], url: 'https://integrate.api.nvidia.com/v1' }],
  ['openai', { keys: ['OPENAI_API_KEY'], url: 'https://api.openai.com/v1', urlVariable: 'OPENAI_BASE_URL' }],
  ['opencode', { keys: ['OPENCODE_API_KEY'], ...zen('https://opencode.ai/inference') }],
  ['opencode-go', { keys: ['OPENCODE_API_KEY'], ...zen('https://opencode.ai/inference/go') }],
  [
    'openrouter',
    {
      keys: ['OPENROUTER_API_KEY'],
      url: 'https://openrouter.ai/api/v1',
      urlByWire: { 'anthropic-messages': 'https://openrouter.ai/api' },
    },
  ],
  ['together', { keys: ['TOGETHER_API_KEY'], url: 'https://api.together.ai/v1' }],
  ['vercel-ai-gateway', { keys: ['AI_GATEWAY_API_KEY'], url: 'https://ai-gateway.vercel.sh' }],
  ['xai', { keys: ['XAI_API_KEY'], url: 'https://api.x.ai/v1' }],
  ['zai', { keys: ['ZAI_API_KEY'], url: 'https://api.z.ai/api/coding/paas/v4' }],
]);

export interface ModelName {
  provider: string;
  /** May hold slashes of its own, as on OpenRouter. */
  id: string;
}

export function parseModel(model: string | undefined): ModelName | undefined {
  const [, provider, id] = /^([^/\s]+)\/(\S+)$/.exec(model ?? '') ?? [];
  return provider && id ? { provider, id } : undefined;
}

export function isKnownProvider(provider: string): boolean {
  return PROVIDERS.has(provider);
}

/** With an endpoint the key is the endpoint's own, and the provider's stays on the host. */
export function keyVariables(settings: AgentSettings): string[] {
  const model = parseModel(settings.model);
  return model && !settings.endpoint ? (PROVIDERS.get(model.provider)?.keys ?? []) : [];
}

export function providerOf({ model, endpoint }: AgentSettings): ModelProvider | undefined {
  const name = parseModel(model)?.provider ?? '';
  // This one takes only a ChatGPT login.
  return name === 'openai-codex' && !endpoint ? { hosts: ['chatgpt.com'] } : PROVIDERS.get(name);
}
