import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { endToEnd } from '../network/headers.js';
import type { Outbound } from '../network/outbound.js';
import type { WireName } from '../wires/wire.js';
import type { Source } from './source.js';

/**
 * A real server as the source of replies.
 * @param urlByWire for a provider that serves some of its APIs at other base URLs
 */
export function providerSource(
  outbound: Outbound,
  baseUrl: string,
  urlByWire: Partial<Record<WireName, string>> = {},
): Source {
  return {
    async send({ route, method, path, headers, bytes, signal }) {
      const url = new URL(urlByWire[route.wire.name] ?? baseUrl);
      const asked = new URL(path, url);
      url.pathname = url.pathname.replace(/\/+$/, '') + asked.pathname;
      url.search = [url.search, asked.search].filter(Boolean).join('&').replace('&?', '&');
      const request = await outbound.request(url, {
        method,
        signal,
        // Uncompressed, so that the reply can be read as it passes.
        headers: {
          ...endToEnd(headers),
          host: url.host,
          'accept-encoding': 'identity',
          'content-length': bytes.length,
        },
      });
      // An error after the response has begun is thrown by its body.
      request.on('error', () => {}).end(bytes);
      const [response]: IncomingMessage[] = await once(request, 'response');
      return { status: response?.statusCode ?? 502, headers: response?.headers ?? {}, body: response ?? [] };
    },
  };
}
