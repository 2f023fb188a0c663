import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import type { Outbound } from '../network/outbound.js';

const MAX_REDIRECTS = 3;
const NO_BODY = [204, 205, 304];

/** A `fetch` that leaves by the company's proxy and certificates. It follows a redirect only within the same origin. */
export function fetchThrough(outbound: Outbound): (url: string | URL, init?: RequestInit) => Promise<Response> {
  return async (first, init = {}) => {
    const { method, body, signal } = init;
    const headers = Object.fromEntries(new Headers(init.headers));
    for (let url = new URL(first), redirects = 0; ; redirects++) {
      const request = await outbound.request(url, { method, headers, signal: signal ?? undefined });
      request.on('error', () => {}).end(body ?? undefined);
      const [response] = (await once(request, 'response')) as [IncomingMessage];
      const { statusCode: status = 502, headers: answered } = response;
      const next = [307, 308].includes(status) && URL.parse(answered.location ?? '', url.href);
      const isEmpty = NO_BODY.includes(status);
      if (next && next.origin === url.origin && redirects < MAX_REDIRECTS) {
        response.resume();
        url = next;
        continue;
      }
      if (isEmpty) response.resume();
      return new Response(isEmpty ? null : (Readable.toWeb(response) as ReadableStream), {
        status,
        headers: Object.entries(answered).map(([name, value]): [string, string] => [name, String(value)]),
      });
    }
  };
}
