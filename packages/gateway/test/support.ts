import { onTestFinished } from 'vitest';
import { provider, REAL_KEY } from '../../../test/support/provider.js';
import { Gateway, Outbound, providerSource } from '../src/index.js';

export const PATHS = {
  anthropic: '/v1/messages',
  chat: '/v1/chat/completions',
  responses: '/v1/responses',
  gemini: '/v1beta/models/m:streamGenerateContent?alt=sse',
};

/** An open gateway, the calls that it has reported, and a way to send it a request with its placeholder. */
export async function opened({ env = {}, ...options }) {
  const calls = [];
  const gateway = await Gateway.open({
    source: options.source ?? providerSource(new Outbound(env), options.baseUrl, options.urlByWire),
    hostedTools: false,
    onCall: (call) => calls.push(call),
    ...options,
  });
  onTestFinished(() => gateway.close());
  const key = gateway.keys.placeholderFor(REAL_KEY);
  const send = (path, body = { model: 'm' }, init = {}) =>
    fetch(gateway.url + path, { method: 'POST', headers: { 'x-api-key': key }, body: JSON.stringify(body), ...init });
  const ask = async (...request) => (await send(...request)).text();
  return { gateway, calls, key, send, ask };
}

/** The same in front of a stand-in that gives these answers. */
export async function before(answer, options = {}) {
  const { url, requests } = await provider(answer);
  return { requests, ...(await opened({ baseUrl: url, ...options })) };
}
