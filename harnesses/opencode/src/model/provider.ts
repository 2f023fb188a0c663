import type { AgentSettings, LaunchContext, ModelPrice, Refusal } from '@bench/core/spi';

/** The variable that carries an endpoint's key, which thus stays out of the configuration. */
export const ENDPOINT_KEY_VARIABLE = 'BENCH_ENDPOINT_API_KEY';

/** From the catalogue that OpenCode 1.19.5 bundles. */
const KEY_VARIABLES = new Map([
  ['alibaba', ['DASHSCOPE_API_KEY']],
  ['amazon-bedrock', ['AWS_BEARER_TOKEN_BEDROCK']],
  ['anthropic', ['ANTHROPIC_API_KEY']],
  ['azure', ['AZURE_API_KEY']],
  ['cerebras', ['CEREBRAS_API_KEY']],
  ['deepinfra', ['DEEPINFRA_API_KEY']],
  ['deepseek', ['DEEPSEEK_API_KEY']],
  ['fireworks-ai', ['FIREWORKS_API_KEY']],
  // The catalogue names two more, but hands a key to the client only for a provider that has just one.
  ['google', ['GOOGLE_GENERATIVE_AI_API_KEY']],
  ['groq', ['GROQ_API_KEY']],
  ['huggingface', ['HF_TOKEN']],
  ['minimax', ['MINIMAX_API_KEY']],
  ['mistral', ['MISTRAL_API_KEY']],
  ['moonshotai', ['MOONSHOT_API_KEY']],
  ['openai', ['OPENAI_API_KEY']],
  ['opencode', ['OPENCODE_API_KEY']],
  ['opencode-go', ['OPENCODE_API_KEY']],
  ['openrouter', ['OPENROUTER_API_KEY']],
  ['togetherai', ['TOGETHER_API_KEY']],
  ['vercel', ['AI_GATEWAY_API_KEY']],
  ['xai', ['XAI_API_KEY']],
  ['zai', ['ZHIPU_API_KEY']],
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

export function keyVariables(settings: AgentSettings): string[] {
  if (settings.endpoint) return [];
  return KEY_VARIABLES.get(parseModel(settings.model)?.provider ?? '') ?? [];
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
export function providerConfig(model: ModelName, { settings, endpoint, price }: LaunchContext): object {
  return {
    ...(endpoint && {
      env: [ENDPOINT_KEY_VARIABLE],
      options: { baseURL: baseUrl(model.provider, endpoint.url), headers: endpoint.headers },
    }),
    models: {
      [model.id]: {
        ...(settings.variant !== undefined && { reasoning: true }),
        // A real model's price is applied by the core, which records that the cost came from a price table.
        ...(endpoint?.scripted && price && { cost: cost(price) }),
      },
    },
  };
}
