import type { Writable } from 'node:stream';
import {
  Client,
  ReadBuffer,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import type { Outbound } from '../network/outbound.js';
import { fetchThrough } from './fetch.js';

/** A server's process, which has been started. */
interface McpProcess {
  stdin: Writable;
  finished: Promise<unknown>;
}

/** How to reach an MCP server: at a URL, or through a program that `start` runs. */
export type McpUpstream =
  | { url: string; headers: Record<string, string>; outbound: Outbound }
  | { start(onStdout: (chunk: Buffer) => void): Promise<McpProcess>; rootUri: string };

/** The SDK's own transport would start the program itself, outside any sandbox. */
function processTransport(start: Extract<McpUpstream, { start: unknown }>['start']): Transport {
  const lines = new ReadBuffer();
  let child: McpProcess | undefined;
  const read = (chunk: Buffer): void => {
    lines.append(chunk);
    for (;;) {
      try {
        const message = lines.readMessage();
        if (!message) return;
        transport.onmessage?.(message);
      } catch {
        // A server may log to its standard output.
      }
    }
  };
  const transport: Transport = {
    async start() {
      child = await start(read);
      const close = (): void => transport.onclose?.();
      child.finished.then(close, close);
    },
    send: async (message) => void child?.stdin.write(serializeMessage(message)),
    close: async () => void child?.stdin.end(),
  };
  return transport;
}

export function clientFor(upstream: McpUpstream): { client: Client; transport: Transport } {
  const info = { name: 'bench', version: '1' };
  if ('start' in upstream) {
    const client = new Client(info, { capabilities: { roots: {} } });
    client.setRequestHandler('roots/list', () => ({ roots: [{ uri: upstream.rootUri }] }));
    return { client, transport: processTransport(upstream.start) };
  }
  const url = new URL(upstream.url);
  const options = { fetch: fetchThrough(upstream.outbound), requestInit: { headers: upstream.headers } };
  // By convention, a server on the protocol's older transport has this path.
  if (/\/sse\/?$/.test(url.pathname))
    return { client: new Client(info), transport: new SSEClientTransport(url, options) };
  const client = new Client(info, { versionNegotiation: { mode: 'auto' } });
  return { client, transport: new StreamableHTTPClientTransport(url, options) };
}
