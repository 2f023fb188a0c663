import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { LookupFunction } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { permittedAddresses, type Resolver, systemResolver } from './filter.js';
import { endToEnd } from './headers.js';
import { type Address, addressOf, showAddress } from './hosts.js';
import type { Outbound } from './outbound.js';

export interface ProxyOptions {
  /** The hosts that may be reached, each as `HOST`, `HOST:PORT` or `*.DOMAIN`. */
  rules: readonly string[];
  outbound: Outbound;
  onRequest(target: Address, isAllowed: boolean): void;
  resolve?: Resolver;
}

const ignore = (): void => {};

/** Joins two connections. Each direction ends by itself, and an error on either ends both. */
export function splice(one: Duplex, other: Duplex): void {
  one.on('error', () => other.destroy()).pipe(other);
  other.on('error', () => one.destroy()).pipe(one);
  one.once('close', () => other.end(() => other.destroy()));
  other.once('close', () => one.end(() => one.destroy()));
}

/** An HTTP proxy that reaches only the hosts of its rules. It listens nowhere: it is handed its connections. */
export class FilteringProxy {
  private readonly server = createServer({ requestTimeout: 0 }, (request, response) => {
    this.forward(request, response).catch(() => response.writeHead(502).end());
  }).on('connect', (request: IncomingMessage, client: Duplex, head: Buffer) => {
    client.on('error', ignore).unshift(head);
    this.tunnel(request, client).catch(() => client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'));
  });

  constructor(private readonly options: ProxyOptions) {}

  accept(socket: Duplex): void {
    this.server.emit('connection', socket);
  }

  /** A lookup that gives only the addresses that were checked. Undefined for a target that is refused. */
  private async admit(target: Address): Promise<LookupFunction | undefined> {
    const { rules, resolve = systemResolver, onRequest } = this.options;
    const addresses = await permittedAddresses(rules, target, resolve);
    onRequest(target, addresses !== undefined);
    if (!addresses) return undefined;
    return (_host, { all }, done) => {
      const [first] = addresses;
      if (!first) done(new Error(`${target.host} has no address`), '');
      else if (all) done(null, addresses);
      else done(null, first.address, first.family);
    };
  }

  private async tunnel(request: IncomingMessage, client: Duplex): Promise<void> {
    const target = addressOf(new URL(`https://${request.url}`));
    const lookup = await this.admit(target);
    if (!lookup) return void client.end(`HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n${refusal(target)}`);
    const server = await this.options.outbound.connect(target, lookup);
    if (client.destroyed) return void server.destroy();
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    splice(client, server);
  }

  private async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '');
    const target = addressOf(url);
    const lookup = await this.admit(target);
    if (!lookup) return void response.writeHead(403, { 'content-type': 'text/plain' }).end(refusal(target));
    // The client's own Host header could name another site at the same address.
    const headers = { ...endToEnd(request.headers), host: url.host };
    const onward = await this.options.outbound.request(url, { method: request.method, headers, lookup });
    onward.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    onward.once('response', (answer) => {
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers)), ignore);
    });
    response.once('close', () => onward.destroy());
    request.pipe(onward);
  }
}

const refusal = (target: Address): string => `The network is closed to ${showAddress(target)}.\n`;
