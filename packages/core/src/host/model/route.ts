import { addressOf, showAddress } from '@bench/gateway';
import { dialectOf } from '../../plan/registry/registry.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { Harness, ModelProvider } from '../../spec/spi/harness.js';
import type { Environment } from '../../system/processes/program.js';

/** How an agent's model calls travel. The first three go through the gateway. */
export type ModelRoute =
  | { kind: 'scripted' }
  | { kind: 'endpoint'; url: string }
  | { kind: 'provider'; url: string; urlByWire?: ModelProvider['urlByWire'] }
  /** The gateway cannot carry them, so the agent reaches these hosts itself. `cloud` is the switch that chose them. */
  | { kind: 'tunnel'; hosts: string[]; cloud?: string }
  | { kind: 'unknown' };

export function isMetered({ kind }: ModelRoute): boolean {
  return kind === 'scripted' || kind === 'endpoint' || kind === 'provider';
}

/** The switch that is on in the host's environment, if any. */
export function cloudOf({ clouds = {} }: ModelProvider, env: Environment): string | undefined {
  return Object.keys(clouds).find((name) => /^(1|true|yes|on)$/i.test(env[name]?.trim() ?? ''));
}

export function urlFrom(variable: string | undefined, env: Environment): string | undefined {
  return (variable && env[variable]?.trim()) || undefined;
}

const hostOf = (url: string): string => showAddress(addressOf(new URL(url)));

export function routeOf({ agent }: ResolvedTask, harness: Harness, env: Environment, mock: boolean): ModelRoute {
  if (mock) return { kind: dialectOf(harness, agent.options) ? 'scripted' : 'unknown' };
  const provider = harness.provider?.(agent);
  if (agent.endpoint) {
    const { url } = agent.endpoint;
    // A harness that the scripted model can drive speaks one of the gateway's APIs, unless its provider says otherwise.
    return (provider ? provider.url : dialectOf(harness, agent.options))
      ? { kind: 'endpoint', url }
      : { kind: 'tunnel', hosts: [hostOf(url)] };
  }
  if (!provider) return { kind: 'unknown' };
  const cloud = cloudOf(provider, env);
  if (cloud) return { kind: 'tunnel', hosts: provider.clouds?.[cloud] ?? [], cloud };
  const { url, urlByWire, hosts = [] } = provider;
  const chosen = urlFrom(provider.urlVariable, env);
  if (!url || agent.login_file) {
    const urls = [url ?? [], chosen ?? []].flat().filter((each) => URL.canParse(each));
    return { kind: 'tunnel', hosts: [...hosts, ...urls.map(hostOf)] };
  }
  return chosen ? { kind: 'provider', url: chosen } : { kind: 'provider', url, urlByWire };
}
