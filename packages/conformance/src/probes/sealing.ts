// Probes of what stands between the agent and the world: the closed network, the gateway and its recording.
import { isDeepStrictEqual } from 'node:util';
import { scriptedModel } from '@bench/mock-model';
import { MARK } from '../trials/fixture.js';
import type { Observation } from '../trials/observe.js';
import { GATEWAY, otherModel, PLAIN_TOKENS, refused } from '../trials/scenarios.js';
import { assert, endingOf, finished, mentions, type Probe } from './probe.js';

function inSandbox(observation: Observation): Observation {
  const { sandbox } = observation.result.provenance;
  assert(sandbox !== 'none', 'there is no probe: no sandbox works on this machine');
  return observation;
}

export const network: Probe = {
  claim: 'a server on this machine is out of reach by default, and in reach when it is allowed',
  async prove(runner) {
    const closed = inSandbox(await runner.once(refused));
    assert(closed.changed.includes('tried.txt'), `the agent did not try to connect, and ended as ${endingOf(closed)}`);
    assert(closed.connections === 0, 'the agent reached a server that the task does not allow');
    const allowing = finished(await runner.once(otherModel));
    assert(allowing.connections === 1, `the allowed server got ${allowing.connections} connections, and not one`);
    assert(allowing.result.network?.reached.length === 1, 'the result does not name the server that was reached');
  },
};

export const key: Probe = {
  claim: 'is in no variable, process or file that the agent can see',
  async prove(runner) {
    const { requests } = finished(await runner.once(otherModel));
    assert(mentions(requests, MARK.passed), 'the search did not find a variable that the agent was given');
    assert(!mentions(requests, GATEWAY.key), 'the agent found the key');
  },
};

export const metering: Probe = {
  claim: 'the replies alone decide the tokens, the cost, the outcome and the reason for stopping',
  async prove(runner) {
    const observation = await runner.once(refused);
    const { outcome, stop_reason, metrics } = observation.result;
    assert(stop_reason === 'refusal', `the model refused, and the trial ended as ${endingOf(observation)}`);
    assert(outcome === 'passed', `a refusal should be graded, and the outcome is ${outcome}`);
    const calls = observation.requests.length;
    const sent = Object.fromEntries(Object.entries(PLAIN_TOKENS).map(([name, count]) => [name, count * calls]));
    const { total, ...counted } = metrics.tokens ?? { total: 0 };
    assert(
      isDeepStrictEqual(counted, sent),
      `the replies had ${JSON.stringify(sent)}, and the trial counts ${JSON.stringify(counted)}`,
    );
    const { input, cache_read = input, output } = scriptedModel.price;
    const microUsd =
      PLAIN_TOKENS.input * input +
      PLAIN_TOKENS.cache_read * cache_read +
      (PLAIN_TOKENS.output + PLAIN_TOKENS.reasoning) * output;
    const usd = (calls * microUsd) / 1e6;
    assert(
      metrics.cost_source === 'gateway' && Math.abs((metrics.cost_usd ?? 0) - usd) < 1e-9,
      `the replies cost $${usd}, and the trial counts $${metrics.cost_usd} from the ${metrics.cost_source}`,
    );
  },
};

export const replay: Probe = {
  claim: 'a recording plays again with no key, to the same end and without drift',
  async prove(runner) {
    const first = inSandbox(finished(await runner.once(otherModel)));
    assert(first.replayed, 'the trial was not replayed');
    const { requests, changed, result } = first.replayed;
    assert(requests.length === 0, 'the replay called the model');
    assert(result.stop_reason === 'completed', `the replay ended as ${endingOf({ ...first, result })}`);
    assert(
      changed.length > 0 && isDeepStrictEqual(changed, first.changed),
      `the replay changed ${changed.join(', ') || 'nothing'}`,
    );
    assert(result.answer === first.result.answer, `the replay answered ${JSON.stringify(result.answer)}`);
    assert(
      result.received?.first_request === first.result.received?.first_request,
      'the first request of the replay does not count as the same',
    );
    assert(result.replay?.drift.length === 0, `the replay drifted: ${JSON.stringify(result.replay?.drift)}`);
    assert(isDeepStrictEqual(result.metrics.tokens, first.result.metrics.tokens), 'the replay counts other tokens');
  },
};
