import type { RecordedRequest } from '@bench/mock-model';
import { CLOSING } from '../trials/actions.js';
import type { Observation } from '../trials/observe.js';
import type { ScenarioRunner } from '../trials/scenario-runner.js';

export interface Probe {
  claim: string;
  /** Throws the reason when the claim does not hold. */
  prove(runner: ScenarioRunner): Promise<void>;
}

export function assert(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

export function endingOf({ result }: Observation): string {
  return result.error ? `${result.error.code}: ${result.error.message}` : result.stop_reason;
}

/** Asserts that the whole script ran. Otherwise a call without effect may simply never have been made. */
export function finished(observation: Observation): Observation {
  const { stop_reason, answer } = observation.result;
  assert(stop_reason === 'completed', `the trial did not finish: ${endingOf(observation)}`);
  assert(
    answer.includes(CLOSING),
    `the answer is ${JSON.stringify(answer.slice(0, 200))}, not the script's last reply`,
  );
  return observation;
}

/** The main agent's request with the most replies, then the most tools. A side request, as for a title, has no more. */
export function lastRequest(observation: Observation): RecordedRequest {
  const last = observation.requests
    .filter(({ subagent }) => !subagent)
    .sort((a, b) => a.replyCount - b.replyCount || a.tools.length - b.tools.length)
    .at(-1);
  assert(last, `the model received no request, and the trial ended as ${endingOf(observation)}`);
  return last;
}

export function mentions(requests: readonly RecordedRequest[], mark: string): boolean {
  return requests.some(({ body }) => JSON.stringify(body).includes(mark));
}
