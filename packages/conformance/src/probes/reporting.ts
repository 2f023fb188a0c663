// Probes that compare the steps, tokens and cost that a harness reports with what the script did. A trial rests on
// that account wherever the gateway cannot carry its calls.
import { isDeepStrictEqual } from 'node:util';
import { isCanonicalTool } from '@bench/core/plan';
import type { Metrics } from '@bench/core/records';
import type { MockStep, NativeCall } from '@bench/core/spi';
import { Meter, Tally } from '@bench/core/trial';
import type { Observation } from '../trials/observe.js';
import type { ScenarioRunner } from '../trials/scenario-runner.js';
import { tokensOf, unrestricted } from '../trials/scenarios.js';
import { assert, finished, type Probe } from './probe.js';

/** All the scripted replies, including those to subagents. */
function repliesOf(steps: readonly MockStep[]): MockStep[] {
  return steps.flatMap((step) => [step, ...('steps' in step ? repliesOf(step.steps ?? []) : [])]);
}

function lengthOf(call: NativeCall | undefined): number {
  return call ? 1 + lengthOf(call.next) : 0;
}

/** Counts repeats of the last reply too: a background subagent's report makes the agent call the model again. */
function replyCountOf(script: readonly MockStep[], { requests }: Observation): number {
  const closings = requests.filter(({ subagent, replyCount }) => !subagent && replyCount >= script.length - 1);
  return repliesOf(script).length + Math.max(0, closings.length - 1);
}

/** The metrics that the trial would have by the harness's account alone. */
function accountOf(runner: ScenarioRunner, { events }: Observation): Metrics {
  const [meter, tally] = [new Meter(() => null), new Tally(runner.subject.contract)];
  for (const event of events.filter(({ type }) => type !== 'usage')) {
    for (const reader of [meter, tally])
      reader.add(event.type === 'reported_usage' ? { ...event, type: 'usage' } : event);
  }
  return tally.metrics(meter.spending, 0);
}

export function assertTokens(runner: ScenarioRunner, observation: Observation, replies: number): void {
  const sent = Object.fromEntries(Object.entries(tokensOf(runner)).map(([name, count]) => [name, count * replies]));
  const accounts = { 'harness reports': accountOf(runner, observation), 'trial counts': observation.result.metrics };
  for (const [who, { tokens }] of Object.entries(accounts)) {
    const { total, ...counted } = tokens ?? { total: 0 };
    assert(
      isDeepStrictEqual(counted, sent),
      `the model reported the tokens ${JSON.stringify(sent)}, and the ${who} ${JSON.stringify(counted)}`,
    );
  }
}

export const steps: Probe = {
  claim: "each model call and tool call is counted once, a subagent's too",
  async prove(runner) {
    const observation = finished(await runner.once(unrestricted));
    const { step_count, tool_call_count, tool_counts } = observation.result.metrics;
    const script = unrestricted(runner).steps;
    const replies = replyCountOf(script, observation);
    const calls = repliesOf(script).reduce(
      (sum, step) => sum + ('tool' in step ? lengthOf(runner.nativeCall(step)) : 0),
      0,
    );
    assert(step_count === replies, `the model replied ${replies} times, and ${step_count} are counted`);
    assert(tool_call_count === calls, `the model made ${calls} tool calls, and ${tool_call_count} are counted`);
    const unmapped = Object.keys(tool_counts).filter((name) => !isCanonicalTool(name));
    assert(unmapped.length === 0, `the tool map does not name ${unmapped.join(', ')}`);
  },
};

export const usage: Probe = {
  claim: "the script's tokens come back in the same buckets, as they are spent",
  async prove(runner) {
    const observation = finished(await runner.once(unrestricted));
    assertTokens(runner, observation, replyCountOf(unrestricted(runner).steps, observation));
    assert(accountOf(runner, observation).usage_complete, 'the usage is marked as incomplete');
    const types = observation.events.map(({ type }) => type);
    const calls = types.filter((type) => type === 'tool_call').length;
    assert(
      calls < 2 || types.indexOf('reported_usage') < types.lastIndexOf('tool_call'),
      'tokens were reported only after the last tool call, too late for a limit to act on',
    );
  },
};

export const cost: Probe = {
  claim: 'the harness prices what it used',
  async prove(runner) {
    const { cost_usd, cost_source } = accountOf(runner, finished(await runner.once(unrestricted)));
    assert(cost_source === 'harness' && cost_usd, 'the harness reported no cost for some or all of its tokens');
  },
};
