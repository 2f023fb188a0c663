import type { LaunchContext, ModelEndpoint } from '@bench/core/spi';
import { isKnownProvider, type ModelName } from './providers.js';

export const KEY_VARIABLE = 'BENCH_ENDPOINT_KEY';

/** In models.json, Pi expands `$NAME` and runs a value that starts with `!` as a shell command. */
function literal(value: string): string {
  return value.replace(/\$|^!/g, (sign) => `$${sign}`);
}

function describeModel(model: ModelName, { settings, price }: LaunchContext) {
  return {
    id: model.id,
    name: `${model.provider}/${model.id}`,
    // Without these two, Pi lowers the level that was asked for, or sends none.
    reasoning: settings.variant !== undefined,
    thinkingLevelMap: { off: 'none', xhigh: 'xhigh', max: 'max' },
    // Many local servers reject the role that Pi would give a reasoning model's system prompt.
    compat: { supportsDeveloperRole: false, supportsReasoningEffort: true },
    cost: price && {
      input: price.input,
      output: price.output,
      cacheRead: price.cache_read ?? price.input,
      cacheWrite: price.cache_write ?? price.input,
    },
  };
}

/** Pi's models.json. A known provider keeps its own API and catalogue; any other speaks OpenAI chat completions. */
export function modelsConfig(model: ModelName, endpoint: ModelEndpoint, context: LaunchContext) {
  const provider = {
    baseUrl: endpoint.url,
    apiKey: `$${KEY_VARIABLE}`,
    headers: Object.fromEntries(Object.entries(endpoint.headers).map(([name, value]) => [name, literal(value)])),
    ...(isKnownProvider(model.provider) ? {} : { api: 'openai-completions', models: [describeModel(model, context)] }),
  };
  return { providers: { [model.provider]: provider } };
}

/** Pi's models.json where only the provider's address changes. Pi adds no version to Google's. */
export function redirectConfig({ provider }: ModelName, url: string) {
  const baseUrl = provider === 'google' && !/\/v\d\w*$/.test(url) ? `${url}/v1beta` : url;
  return { providers: { [provider]: { baseUrl } } };
}
