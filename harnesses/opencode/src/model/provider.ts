import type { AgentSettings, LaunchContext, ModelPrice, ModelProvider, Refusal } from '@bench/core/spi';

/** The variable that carries an endpoint's key, which thus stays out of the configuration. */
export const ENDPOINT_KEY_VARIABLE = 'BENCH_ENDPOINT_API_KEY';

const zen = (base: string): ModelProvider => ({
  url: `${base}/openai/v1`,
  urlByWire: { 'anthropic-messages': `${base}/anthropic/v1`, gemini: `${base}/google/v1beta` },
});

/** From the catalogue and the client libraries that OpenCode 1.19.5 bundles, each with the variable for its key. */
const PROVIDERS = new Map<string, ModelProvider & { key?: string }>([
  ['alibaba', { key: 'DASHSCOPE_API_KEY', url: 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1' }],
  [
    'amazon-bedrock',
    {
      key: 'AWS_BEARER_TOKEN_BEDROCK',
      hosts: ['bedrock-runtime.*-*-*.amazonaws.com', 'sts.*-*-*.amazonaws.com', 'sts.amazonaws.com'],
    },
  ],
  ['anthropic', { key: 'ANTHROPIC_API_KEY', url: 'https://api.anthropic.com', urlVariable: 'ANTHROPIC_BASE_URL' }],
  [
    'azure',
    { key: 'AZURE_API_KEY', hosts: ['*.openai.azure.com', '*.cognitiveservices.azure.com', '*.services.ai.azure.com'] },
  ],
  ['cerebras', { key: 'CEREBRAS_API_KEY', url: 'https://api.cerebras.ai/v1' }],
  ['deepinfra', { key: 'DEEPINFRA_API_KEY', url: 'https://api.deepinfra.com/v1' }],
  ['deepseek', { key: 'DEEPSEEK_API_KEY', url: 'https://api.deepseek.com' }],
  ['fireworks-ai', { key: 'FIREWORKS_API_KEY', url: 'https://api.fireworks.ai/inference/v1' }],
  ['github-copilot', { hosts: ['*.githubcopilot.com'] }],
  // The catalogue names two more variables, but hands a key to the client only for a provider that has just one.
  [
    'google',
    {
      key: 'GOOGLE_GENERATIVE_AI_API_KEY',
      url: 'https://generativelanguage.googleapis.com',
      urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    },
  ],
  ['groq', { key: 'GROQ_API_KEY', url: 'https://api.groq.com/openai/v1' }],
  ['huggingface', { key: 'HF_TOKEN', url: 'https://router.huggingface.co/v1' }],
  ['minimax', { key: 'MINIMAX_API_KEY', url: 'https://api.minimax.io/anthropic/v1' }],
  ['mistral', { key: 'MISTRAL_API_KEY', url: 'https://api.mistral.ai/v1' }],
  ['moonshotai', { key: 'MOONSHOT_API_KEY', url: 'https://api.moonshot.ai/v1' }],
  [
    'openai',
    { key: 'OPENAI_API_KEY', url: 'https://api.openai.com/v1', urlVariable: 'OPENAI_BASE_URL', hosts: ['chatgpt.com'] },
  ],
  ['opencode', { key: 'OPENCODE_API_KEY', ...zen('https://opencode.ai/inference') }],
  ['opencode-go', { key: 'OPENCODE_API_KEY', ...zen('https://opencode.ai/inference/go') }],
  ['openrouter', { key: 'OPENROUTER_API_KEY', url: 'https://openrouter.ai/api/v1' }],
  ['togetherai', { key: 'TOGETHER_API_KEY', url: 'https://api.together.xyz/v1' }],
  // Its client speaks an API of Vercel's own.
  ['vercel', { key: 'AI_GATEWAY_API_KEY', hosts: ['ai-gateway.vercel.sh'] }],
  ['xai', { key: 'XAI_API_KEY', url: 'https://api.x.ai/v1' }],
  ['zai', { key: 'ZHIPU_API_KEY', url: 'https://api.z.ai/api/paas/v4' }],
]);

/** These providers' own clients add the API version to a base URL; the clients in OpenCode do not. */
const API_VERSIONS = new Map([
  ['anthropic', 'v1'],
  ['google', 'v1beta'],
]);

export interface ModelName {
  provider: string;
  /** May hold slashes of its own, as in `openrouter/qwen/qwen3-coder`. */
  id: string;
}

export function parseModel(model = ''): ModelName | undefined {
  const [, provider, id] = /^([^/\s]+)\/(\S+)$/.exec(model) ?? [];
  return provider && id ? { provider, id } : undefined;
}

export function providerOf({ model }: AgentSettings): (ModelProvider & { key?: string }) | undefined {
  return PROVIDERS.get(parseModel(model)?.provider ?? '');
}

export function keyVariables(settings: AgentSettings): string[] {
  const key = settings.endpoint ? undefined : providerOf(settings)?.key;
  return key ? [key] : [];
}

export function modelRefusals({ model }: AgentSettings): Refusal[] {
  if (model !== undefined && parseModel(model)) return [];
  const message =
    model === undefined
      ? 'OpenCode needs a model, since a trial starts without your own settings'
      : `OpenCode names a model as provider/model, which ${JSON.stringify(model)} is not`;
  const fix = 'set model to provider/model, such as anthropic/claude-sonnet-4-6, or run with --mock-llm';
  return [{ key: 'model', message, fix }];
}

function baseUrl(provider: string, url: string): string {
  // OpenCode replaces ${NAME} in a base URL with that variable.
  const base = url.replaceAll('${', '$%7B').replace(/\/+$/, '');
  const version = API_VERSIONS.get(provider);
  return version && !/\/v\d\w*$/.test(base) ? `${base}/${version}` : base;
}

function cost({ input, output, cache_read = input, cache_write = input }: ModelPrice): ModelPrice {
  return { input, output, cache_read, cache_write };
}

/**
 * The entry under `provider`. It names no client library, so a provider in OpenCode's catalogue keeps its own wire
 * format and any other gets OpenAI chat completions. Declaring the model makes an id newer than the catalogue work.
 */
export function providerConfig(model: ModelName, { settings, endpoint, providerUrl, price }: LaunchContext): object {
  return {
    ...(endpoint && {
      env: [ENDPOINT_KEY_VARIABLE],
      options: { baseURL: baseUrl(model.provider, endpoint.url), headers: endpoint.headers },
    }),
    ...(providerUrl && { options: { baseURL: baseUrl(model.provider, providerUrl) } }),
    models: {
      [model.id]: {
        ...(settings.variant !== undefined && { reasoning: true }),
        // A real model's price is applied by the core, which records that the cost came from a price table.
        ...(endpoint?.scripted && price && { cost: cost(price) }),
      },
    },
  };
}
