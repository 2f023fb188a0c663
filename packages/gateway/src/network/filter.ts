import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { type Address, covers, isLoopback } from './hosts.js';

/** The ranges of a company's own network, by the names of ipaddr.js. */
const INTERNAL_RANGES = ['private', 'uniqueLocal', 'carrierGradeNat'];
/** Where clouds serve a machine's credentials, outside the link-local range. */
const METADATA_ADDRESSES = ['fd00:ec2::254', '100.100.100.200'];

export type Resolver = (host: string) => Promise<LookupAddress[]>;

export const systemResolver: Resolver = (host) => lookup(host, { all: true });

/**
 * The addresses at which the rules let a host be reached. Undefined when they refuse it, and empty when its name is
 * not known here. The caller connects to these, so that the name cannot lead elsewhere a moment later.
 */
export async function permittedAddresses(
  rules: readonly string[],
  target: Address,
  resolve: Resolver,
): Promise<LookupAddress[] | undefined> {
  const { host } = target;
  const covering = rules.filter((rule) => covers(rule, target));
  if (covering.length === 0) return undefined;
  const found = await resolve(host).catch(() => []);
  if (isIP(host) || isLoopback(host)) return found;

  const { default: ip } = await import('ipaddr.js');
  const own = Object.values(networkInterfaces()).flatMap((entries = []) => entries.map(({ address }) => address));
  // Anyone may be able to add a name under a wildcard, and point it at a server inside the company.
  const mayBeInternal = covering.some((rule) => !rule.startsWith('*'));
  const permitted = found.filter(({ address }) => {
    const parsed = ip.process(address);
    if ([...own, ...METADATA_ADDRESSES].includes(parsed.toString())) return false;
    return parsed.range() === 'unicast' || (mayBeInternal && INTERNAL_RANGES.includes(parsed.range()));
  });
  return permitted.length > 0 || found.length === 0 ? permitted : undefined;
}
