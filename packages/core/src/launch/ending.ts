import type { Recorder } from '../events/recorder.js';
import type { TrialError, TrialResult } from '../records/result.js';
import type { AgentExit } from './agent.js';
import { describeExit } from './process.js';

export type Ending = Pick<TrialResult, 'stop_reason' | 'error'>;

export const COMPLETED: Ending = { stop_reason: 'completed', error: null };
export const CANCELLED: Ending = { stop_reason: 'cancelled', error: null };

export function broken(error: TrialError): Ending {
  return { stop_reason: 'error', error };
}

/** Whether what the agent left behind is to be graded. */
export function isGraded({ stop_reason }: Ending): boolean {
  return stop_reason !== 'timeout' && stop_reason !== 'cancelled' && stop_reason !== 'error';
}

/** Tells an agent that finished from one that broke. A fault outranks the exit code, which harnesses get wrong. */
export function endingOf(exit: AgentExit, recorder: Recorder): Ending {
  if (exit.interruption === 'cancelled') return CANCELLED;
  if (recorder.fault) return broken(recorder.fault);
  if (exit.overflow) return broken({ code: 'output_limit', message: `the agent ${exit.overflow}` });
  if (exit.interruption === 'timeout') {
    const { outage } = recorder;
    if (!outage) return { stop_reason: 'timeout', error: null };
    return broken({ ...outage, message: `time ran out while the harness was retrying: ${outage.message}` });
  }
  if (exit.limit) return typeof exit.limit === 'string' ? { stop_reason: exit.limit, error: null } : broken(exit.limit);

  const said = exit.stderrTail && `: ${exit.stderrTail}`;
  if (exit.code !== 0 && !exit.interruption) {
    return broken({ code: 'harness_crash', message: `the agent ${describeExit(exit)}${said}` });
  }
  if (!recorder.sawWork)
    return broken({ code: 'no_events', message: `the agent exited without doing anything${said}` });
  return COMPLETED;
}
