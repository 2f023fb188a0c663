import { isIPv4, isIPv6 } from 'node:net';
import { REGISTRIES } from '@bench/core/plan';
import {
  type HarborPolicy,
  harborPolicyOf,
  isHarborName,
  isLoopback,
  type Network,
} from '../../conversion/harbor-network.js';
import type { Source } from './source.js';

type Config = Source['config'];

/** The hosts that the agent or the verifier may reach. */
type Reach = 'all' | string[];

export interface NetworkLosses {
  /** How the verifier's reach differs from the one that it had under Harbor. */
  verifier: { gains: boolean; loses: boolean };
  /** The entries of `allowed_hosts` that bench cannot express. */
  leftOut: string[];
  /** Hosts are allowed on ports 80 and 443, where Harbor allowed every port. */
  losesPorts: boolean;
}

/** A trial has one network, and gets the agent's. With the verifier's too, the agent might download the answer. */
export function networkOf({ agent, verifier, environment, metadata }: Config): { network: Network } & NetworkLosses {
  const reach = reachOf(agent, environment);
  const ofVerifier = reachOf(verifier, verifier.environment ?? environment);
  const differences = { gains: !includes(ofVerifier, reach), loses: !includes(reach, ofVerifier) };
  const found = { verifier: differences, leftOut: [], losesPorts: false };
  if (reach === 'all') return { ...found, network: 'open' };

  // An export's own list has `registries` and ports. It is out of date once someone has edited Harbor's.
  const kept = metadata.bench.network;
  if (kept) {
    const exported = reachOf(harborPolicyOf(kept), {});
    if (includes(exported, reach) && includes(reach, exported)) return { ...found, network: kept };
  }

  const hosts = [...new Set(reach)];
  const allow = hosts.flatMap((host) => entryOf(host) ?? []);
  return {
    network: allow.length > 0 ? { allow } : 'closed',
    verifier: differences,
    leftOut: hosts.filter((host) => !entryOf(host)),
    losesPorts: allow.length > 0,
  };
}

/** A phase's own `network_mode` replaces its environment's. The older `allow_internet` counts when neither has one. */
function reachOf(
  phase: Partial<HarborPolicy>,
  environment: Partial<HarborPolicy> & { allow_internet?: boolean },
): Reach {
  const { network_mode, allowed_hosts = [] } = phase.network_mode ? phase : environment;
  const isPublic = network_mode ? network_mode === 'public' : environment.allow_internet !== false;
  if (isPublic || allowed_hosts.includes('0.0.0.0/0')) return 'all';
  // Loopback is the container's own, which a closed network has too.
  return allowed_hosts.map(normalized).filter((host) => !isLoopback(host));
}

function includes(wider: Reach, narrower: Reach): boolean {
  return wider === 'all' || (narrower !== 'all' && narrower.every((host) => wider.includes(host)));
}

/** In lower case and without a final dot. A range of one address becomes that address. */
function normalized(entry: string): string {
  const host = entry.trim().toLowerCase().replace(/\.+$/, '');
  const [address = '', bits] = host.split('/');
  return (bits === '32' && isIPv4(address)) || (bits === '128' && isIPv6(address)) ? address : host;
}

/** The host as an entry of `network.allow`, which takes no range and no wildcard as wide as `*.com`. */
function entryOf(host: string): string | undefined {
  if (isIPv6(host)) return URL.parse(`http://[${host}]`)?.hostname;
  const isName = isHarborName(host) && host !== REGISTRIES && !/^\*\.[^.]+$/.test(host);
  return isName || isIPv4(host) ? host : undefined;
}
