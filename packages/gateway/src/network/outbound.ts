import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import http, { type Agent, type ClientRequest, type RequestOptions } from 'node:http';
import { connect, isIP, type LookupFunction } from 'node:net';
import { delimiter, join } from 'node:path';
import type { Duplex } from 'node:stream';
import type { SecureContext } from 'node:tls';
import { type Address, addressOf, isLoopback, parseRule } from './hosts.js';

type Variables = Readonly<Record<string, string | undefined>>;

/** Each names certificates to trust: a PEM file, or for `SSL_CERT_DIR` folders of them. */
const CERTIFICATE_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR'];

/** The way out of this machine, by the company's proxy and certificates where the variables name them. */
export class Outbound {
  private readonly agents = new Map<string, Promise<Agent>>();
  private trust: Promise<SecureContext> | undefined;

  constructor(private readonly env: Variables) {}

  /** The proxy for a URL. Undefined where `NO_PROXY` exempts it, and always for loopback. */
  async proxyFor(url: URL): Promise<URL | undefined> {
    const variable = (name: string): string | undefined => this.env[name] || this.env[name.toUpperCase()];
    const name = [`${url.protocol.slice(0, -1)}_proxy`, 'all_proxy'].find(variable);
    const address = addressOf(url);
    if (!name || isLoopback(address.host)) return undefined;
    for (const entry of variable('no_proxy')?.split(/[\s,]+/) ?? [])
      if (await exempts(entry, address)) return undefined;
    const written = variable(name)?.trim() ?? '';
    const proxy = URL.parse(written.includes('://') ? written : `http://${written}`);
    if (proxy && /^https?:$/.test(proxy.protocol)) return proxy;
    throw new Error(`${name.toUpperCase()} is not the URL of an HTTP or HTTPS proxy`);
  }

  async request(url: URL, options: RequestOptions): Promise<ClientRequest> {
    const isSecure = url.protocol === 'https:';
    const proxy = await this.proxyFor(url);
    // A connection that is kept from an earlier request would skip this request's own lookup.
    const agent = options.lookup && !proxy ? false : await this.agentFor(isSecure, proxy);
    const trusting = isSecure ? { secureContext: await this.trusted() } : {};
    return (isSecure ? await import('node:https') : http).request(url, { ...options, ...trusting, agent });
  }

  /** Opens a plain connection. `lookup` gives the addresses to use, unless the company's proxy finds them. */
  async connect({ host, port }: Address, lookup?: LookupFunction): Promise<Duplex> {
    const authority = `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
    const proxy = await this.proxyFor(new URL(`https://${authority}`));
    if (!proxy) {
      const socket = connect({ host, port, lookup, allowHalfOpen: true, noDelay: true });
      await once(socket, 'connect');
      return socket;
    }
    const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString('base64');
    const headers = { host: authority, ...(proxy.username && { 'proxy-authorization': `Basic ${login}` }) };
    const isSecure = proxy.protocol === 'https:';
    const options = {
      method: 'CONNECT',
      path: authority,
      headers,
      ...(isSecure && { secureContext: await this.trusted() }),
    };
    const request = (isSecure ? await import('node:https') : http).request(proxy.origin, options).end();
    const [response, socket, head] = await once(request, 'connect');
    socket.unshift(head);
    if (response.statusCode === 200) return socket;
    socket.destroy();
    throw new Error(`the proxy ${proxy.host} answered ${response.statusCode}`);
  }

  private agentFor(isSecure: boolean, proxy: URL | undefined): Promise<Agent> {
    const key = `${isSecure} ${proxy}`;
    const agent = this.agents.get(key) ?? this.newAgent(isSecure, proxy);
    this.agents.set(key, agent);
    return agent;
  }

  private async newAgent(isSecure: boolean, proxy: URL | undefined): Promise<Agent> {
    // `timeout` closes only idle connections, and does so before a server would.
    const options = { keepAlive: true, timeout: 4000 };
    if (!proxy) return new (isSecure ? await import('node:https') : http).Agent(options);
    const toProxy = proxy.protocol === 'https:' ? { ...options, secureContext: await this.trusted() } : options;
    if (isSecure) return new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, toProxy);
    return new (await import('http-proxy-agent')).HttpProxyAgent(proxy, toProxy);
  }

  /** Node's own authorities, and those that the variables add. They may come from `.env`, which Node does not read. */
  private trusted(): Promise<SecureContext> {
    this.trust ??= import('node:tls').then(({ createSecureContext, rootCertificates }) =>
      createSecureContext({ ca: [...rootCertificates, ...certificatesIn(this.env)] }),
    );
    return this.trust;
  }
}

/** As Node and OpenSSL do, it passes over a path that does not exist. */
function certificatesIn(env: Variables): string[] {
  const kindOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  const texts = CERTIFICATE_VARIABLES.flatMap((name) => env[name]?.split(delimiter) ?? [])
    .flatMap((path) => (kindOf(path)?.isDirectory() ? readdirSync(path).map((name) => join(path, name)) : path))
    .filter((path) => kindOf(path)?.isFile())
    .map((path) => readFileSync(path, 'utf8'));
  return [...new Set(texts)];
}

/** An entry of `NO_PROXY` is `*`, a domain with its subdomains, or a range of addresses. */
async function exempts(entry: string, { host, port }: Address): Promise<boolean> {
  if (entry.includes('/')) {
    const { default: ip } = await import('ipaddr.js');
    if (!isIP(host) || !ip.isValidCIDR(entry)) return false;
    const [address, range] = [ip.parse(host), ip.parseCIDR(entry)];
    return address.kind() === range[0].kind() && address.match(range);
  }
  const rule = parseRule(entry.replace(/^\*?\./, ''));
  return entry === '*' || ((rule.port ?? port) === port && rule.host !== '' && `.${host}`.endsWith(`.${rule.host}`));
}
