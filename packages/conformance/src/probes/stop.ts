import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { MockToolStep } from '@bench/core/spi';
import { COOPERATIVE_GRACE_MS } from '@bench/core/trial';
import { tokensOf } from '../trials/scenarios.js';
import { assert, endingOf, type Probe } from './probe.js';
import { assertTokens } from './reporting.js';

const POLL_MS = 20;
/** The trial starts its clock a little after the launch is built. */
const CLOCK_SLACK_MS = 250;

export const cooperativeStop: Probe = {
  claim: 'asked to stop during a command, it exits by itself and keeps its usage',
  async prove(runner) {
    const command = 'touch started.txt; sleep 600';
    const step: MockToolStep = { tool: 'Bash', input: { command }, usage: tokensOf(runner) };
    assert(runner.nativeCall(step), 'there is no probe: the mock dialect cannot call Bash');

    const stop = new AbortController();
    let poll: NodeJS.Timeout | undefined;
    let askedAtMs = 0;
    const observation = await runner
      .launch({
        steps: [step],
        signal: stop.signal,
        onLaunch({ workspace }) {
          const launchedAt = performance.now();
          poll = setInterval(() => {
            if (stop.signal.aborted || !existsSync(join(workspace, 'started.txt'))) return;
            askedAtMs = performance.now() - launchedAt;
            stop.abort();
          }, POLL_MS);
        },
      })
      .finally(() => clearInterval(poll));

    const { outcome, metrics } = observation.result;
    assert(outcome === 'cancelled', `the trial ended before it was asked to, as ${endingOf(observation)}`);
    assert(observation.launch?.stop, 'the launch names no way to stop');
    assert(
      metrics.duration_ms - askedAtMs < COOPERATIVE_GRACE_MS - CLOCK_SLACK_MS,
      `the agent was still running ${COOPERATIVE_GRACE_MS / 1000} s after it was asked to stop`,
    );
    if (runner.subject.contract.reports_usage) assertTokens(runner, observation, 1);
  },
};
