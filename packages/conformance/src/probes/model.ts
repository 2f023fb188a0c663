// Probes of the model, variant and endpoint that are requested, and of how a provider's error is reported.
import { GATEWAY, modelOf, noSettings, otherModel, unrestricted, variantOf } from '../trials/scenarios.js';
import { assert, endingOf, finished, lastRequest, type Probe } from './probe.js';

export const model: Probe = {
  claim: 'the named model is the one asked',
  async prove(runner) {
    const named = modelOf(runner);
    const asked = lastRequest(await runner.once(otherModel)).model;
    // A harness may take the provider off the front.
    assert(`/${named}`.endsWith(`/${asked}`), `the task named ${named}, and the request asked for ${asked}`);
  },
};

export const variant: Probe = {
  claim: 'the reasoning effort reaches the model',
  async prove(runner) {
    const named = variantOf(runner);
    const isNamed = (effort: string | undefined): boolean => effort?.toLowerCase() === named.toLowerCase();
    const { effort } = lastRequest(await runner.once(unrestricted));
    assert(isNamed(effort), `the task named the variant ${named}, and the request asked for ${effort ?? 'none'}`);
    assert(
      !isNamed(lastRequest(await runner.once(noSettings)).effort),
      `the harness asks for ${named} when no variant is set too, so that proves nothing: probe another variant`,
    );
  },
};

export const endpoint: Probe = {
  claim: 'every request goes there, with the key and the cost tags',
  async prove(runner) {
    const { requests } = finished(await runner.once(otherModel));
    const tags = new URLSearchParams(GATEWAY.tags).toString();
    const hasKey = requests.some(({ headers }) => Object.values(headers).some((value) => value.includes(GATEWAY.key)));
    assert(hasKey, 'the endpoint received no request with its key');
    for (const [index, { headers }] of requests.entries()) {
      const which = `request ${index + 1} of ${requests.length}`;
      assert(Object.values(headers).includes(tags), `${which} lacks the cost tags`);
    }
  },
};

export const providerErrors: Probe = {
  claim: 'a 401 is an error, not a failed task',
  async prove(runner) {
    const observation = await runner.once(noSettings);
    assert(
      observation.result.error?.code === 'provider_auth',
      `a 401 should end as the error provider_auth, and ended as ${endingOf(observation)}`,
    );
  },
};
