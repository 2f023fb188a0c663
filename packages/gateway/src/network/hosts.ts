import { isIP } from 'node:net';

/** A host and port. An IPv6 address has no brackets. */
export interface Address {
  host: string;
  port: number;
}

export function addressOf({ hostname, port, protocol }: URL): Address {
  return { host: hostname.replace(/^\[|\]$|\.$/g, ''), port: Number(port || (protocol === 'https:' ? 443 : 80)) };
}

/** As a rule for it would be written: the usual ports of the web are left out. */
export function showAddress({ host, port }: Address): string {
  const name = isIP(host) === 6 ? `[${host}]` : host;
  return (port === 80 || port === 443) && !isLoopback(host) ? name : `${name}:${port}`;
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

/** Splits `HOST` or `HOST:PORT`. */
export function parseRule(rule: string): { host: string; port: number | undefined } {
  const [, host = rule, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(rule) ?? [];
  return { host: host.replace(/^\[|\]$/g, '').toLowerCase(), port: port === undefined ? undefined : Number(port) };
}

/**
 * Whether a rule covers an address. A leading `*.` stands for any subdomain, and any other `*` for a part of one label.
 * A rule without a port covers 80 and 443.
 */
export function covers(rule: string, { host, port }: Address): boolean {
  const wanted = parseRule(rule);
  if (wanted.port === undefined ? port !== 80 && port !== 443 : port !== wanted.port) return false;
  if (!wanted.host.includes('*')) return wanted.host === host;
  const labels = wanted.host.split('.');
  const given = host.split('.');
  const isDeep = labels[0] === '*';
  if (isIP(host) || (isDeep ? given.length < labels.length : given.length !== labels.length)) return false;
  return given
    .slice(-labels.length)
    .every((label, index) => new RegExp(`^${labels[index]?.replaceAll('*', '[\\w-]+')}$`).test(label));
}
