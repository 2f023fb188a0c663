import type { AgentSettings } from '@bench/core/spi';

/** Providers that Pi knows, with the variables from which it takes their keys. */
const KEY_VARIABLES = new Map<string, string[]>([
  ['amazon-bedrock', ['AWS_BEARER_TOKEN_BEDROCK']],
  ['anthropic', ['ANTHROPIC_API_KEY', 'ANTHROPIC_OAUTH_TOKEN', 'ANTHROPIC_AUTH_TOKEN']],
  ['azure', ['AZURE_OPENAI_API_KEY']],
  ['baseten', ['BASETEN_API_KEY']],
  ['cerebras', ['CEREBRAS_API_KEY']],
  ['deepseek', ['DEEPSEEK_API_KEY']],
  ['fireworks', ['FIREWORKS_API_KEY']],
  ['github-copilot', ['COPILOT_GITHUB_TOKEN']],
  ['google', ['GEMINI_API_KEY']],
  ['google-vertex', ['GOOGLE_CLOUD_API_KEY']],
  ['groq', ['GROQ_API_KEY']],
  ['huggingface', ['HF_TOKEN']],
  ['kimi-coding', ['KIMI_API_KEY']],
  ['minimax', ['MINIMAX_API_KEY']],
  ['mistral', ['MISTRAL_API_KEY']],
  ['moonshotai', ['MOONSHOT_API_KEY']],
  ['nvidia', ['NVIDIA_API_KEY']],
  ['openai', ['OPENAI_API_KEY']],
  ['opencode', ['OPENCODE_API_KEY']],
  ['opencode-go', ['OPENCODE_API_KEY']],
  ['openrouter', ['OPENROUTER_API_KEY']],
  ['together', ['TOGETHER_API_KEY']],
  ['vercel-ai-gateway', ['AI_GATEWAY_API_KEY']],
  ['xai', ['XAI_API_KEY']],
  ['zai', ['ZAI_API_KEY']],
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
  return KEY_VARIABLES.has(provider);
}

/** With an endpoint the key is the endpoint's own, and the provider's stays on the host. */
export function keyVariables(settings: AgentSettings): string[] {
  const model = parseModel(settings.model);
  return model && !settings.endpoint ? (KEY_VARIABLES.get(model.provider) ?? []) : [];
}
