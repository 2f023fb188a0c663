import { isIP } from 'node:net';
import type { TaskInput } from '@bench/core';
import { REGISTRIES, REGISTRY_HOSTS } from '@bench/core/plan';

export type Network = NonNullable<TaskInput['network']>;

export const NETWORK_MODES = ['public', 'no-network', 'allowlist'] as const;

/** What Harbor lets the agent, or the verifier, reach. An allowed host is open on every port. */
export interface HarborPolicy {
  network_mode: (typeof NETWORK_MODES)[number];
  allowed_hosts?: string[];
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|::1)$/.test(host);

/** Whether Harbor takes this as a host's name, with or without a leading `*.`. */
export function isHarborName(host: string): boolean {
  const name = host.replace(/^\*\./, '');
  return !isIP(name) && name.split('.').every((label) => /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(label));
}

/** The hosts that Harbor can allow for one entry of `network.allow`. This machine's ports are out of its reach. */
export function harborHostsOf(entry: string): string[] {
  if (entry === REGISTRIES) return [...REGISTRY_HOSTS];
  const host = entry.replace(/:\d+$/, '').replace(/^\[|\]$/g, '');
  return !isLoopback(host) && (isIP(host) || isHarborName(host)) ? [host] : [];
}

export function harborPolicyOf(network: Network): HarborPolicy {
  if (network === 'open') return { network_mode: 'public' };
  const hosts = network === 'closed' ? [] : [...new Set(network.allow.flatMap(harborHostsOf))];
  return hosts.length > 0 ? { network_mode: 'allowlist', allowed_hosts: hosts } : { network_mode: 'no-network' };
}
