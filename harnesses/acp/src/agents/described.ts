import type { GatewayOptions } from './options.js';
import type { Profile } from './profile.js';

/** The agent that `options.gateway` describes. Its tools are unknown, so a script can only make it speak. */
export function describedBy({ api, url, url_env, key_env, model_env }: GatewayOptions): Profile {
  return {
    contract: model_env ? { model: 'enforced' } : {},
    provider: () => ({ url, key: key_env }),
    mock: { wire: api, model: 'scripted', call: () => undefined },
    configure: ({ endpoint, providerUrl, settings: { model } }) => ({
      env: {
        [url_env]: endpoint?.url ?? providerUrl ?? url,
        ...(endpoint && { [key_env]: endpoint.apiKey }),
        ...(model_env && model && { [model_env]: model }),
      },
    }),
  };
}
