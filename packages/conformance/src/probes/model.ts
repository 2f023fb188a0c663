// Probes of the model, variant and endpoint that are requested, and of how a provider's error is reported.
import { bare, elsewhere, GATEWAY, modelOf, unrestricted, variantOf } from '../trials/scenarios.js';
import { demand, endingOf, finished, lastRequest, type Probe } from './probe.js';

export const model: Probe = {
  claim: 'the named model is the one asked',
  async prove(session) {
    const named = modelOf(session);
    const asked = lastRequest(await session.once(elsewhere)).model;
    // A harness may take the provider off the front.
    demand(`/${named}`.endsWith(`/${asked}`), `the task named ${named}, and the request asked for ${asked}`);
  },
};

export const variant: Probe = {
  claim: 'the reasoning effort reaches the model',
  async prove(session) {
    const named = variantOf(session);
    const isNamed = (effort: string | undefined): boolean => effort?.toLowerCase() === named.toLowerCase();
    const { effort } = lastRequest(await session.once(unrestricted));
    demand(isNamed(effort), `the task named the variant ${named}, and the request asked for ${effort ?? 'none'}`);
    demand(
      !isNamed(lastRequest(await session.once(bare)).effort),
      `the harness asks for ${named} when no variant is set too, so that proves nothing: probe another variant`,
    );
  },
};

export const endpoint: Probe = {
  claim: 'every request goes there, with the key and the cost tags',
  async prove(session) {
    const { requests } = finished(await session.once(elsewhere));
    const tags = new URLSearchParams(GATEWAY.tags).toString();
    demand(requests.length > 0, 'the endpoint received no request');
    for (const [index, { headers }] of requests.entries()) {
      const which = `request ${index + 1} of ${requests.length}`;
      const values = Object.values(headers);
      const hasKey = values.some((value) => value.includes(GATEWAY.key));
      demand(hasKey, `${which} lacks the endpoint's key`);
      demand(values.includes(tags), `${which} lacks the cost tags`);
    }
  },
};

export const providerErrors: Probe = {
  claim: 'a 401 is an error, not a failed task',
  async prove(session) {
    const observation = await session.once(bare);
    demand(
      observation.result.error?.code === 'provider_auth',
      `a 401 should end as the error provider_auth, and ended as ${endingOf(observation)}`,
    );
  },
};
