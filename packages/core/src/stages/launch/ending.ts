import type { TrialError, TrialResult } from '../../spec/stored/result.js';
import { describeExit } from '../../system/processes/process.js';
import type { Recorder } from '../events/recorder.js';
import type { Ledger } from '../model/ledger.js';
import type { AgentExit } from './agent.js';

/** `EX_TEMPFAIL` of sysexits.h, by which an agent says that the fault was not its own. */
const TEMPORARY_FAILURE = 75;

export type Ending = Pick<TrialResult, 'stop_reason' | 'stop_details' | 'error'>;

export const COMPLETED: Ending = { stop_reason: 'completed', error: null };
export const CANCELLED: Ending = { stop_reason: 'cancelled', error: null };

export function broken(error: TrialError): Ending {
  return { stop_reason: 'error', error };
}

/** The agent's own reason for stopping stays, so that `regrade` can still tell a timeout or a crash. */
export function withBrokenGrader(ending: Ending, error: TrialError): Ending {
  return ending.stop_reason === 'completed' ? broken(error) : { ...ending, error };
}

/**
 * Says how the agent ended, and whose fault that was. Once the agent has begun work, a failure of it or its harness is
 * graded. What the gateway saw outranks what the harness reported, and that outranks the exit code.
 */
export function endingOf(exit: AgentExit, recorder: Recorder, { last }: Ledger): Ending {
  const { fault, sawWork, retrying } = recorder;
  const outage = last.error ?? retrying?.outage;
  const isStopped = exit.interruption === 'timeout' || exit.limit || exit.overflow;
  const failure = last.error ? undefined : (last.failure ?? recorder.failure);
  if (exit.interruption === 'cancelled') return CANCELLED;
  if (typeof exit.limit === 'object') return broken(exit.limit);
  if (failure && (fault || !isStopped)) return { stop_reason: failure, error: null };
  if (last.error && (fault || recorder.failure || !sawWork) && !isStopped) return broken(last.error);
  if (fault) return recorder.isOwnFault ? crashed(fault.message) : broken(fault);
  if (exit.overflow) return { stop_reason: 'output_limit', stop_details: `the agent ${exit.overflow}`, error: null };
  if (exit.interruption === 'timeout') {
    // A harness may ask again and again for a reply that the model refuses.
    if (!outage) return { stop_reason: (retrying && (last.failure ?? retrying.failure)) ?? 'timeout', error: null };
    return broken({ ...outage, message: `time ran out while the harness waited for its model: ${outage.message}` });
  }
  if (exit.limit) return { stop_reason: exit.limit, error: null };

  const said = exit.stderrTail && `: ${exit.stderrTail}`;
  if (exit.code !== 0 && !exit.interruption) {
    const message = `the agent ${describeExit(exit)}${said}`;
    if (exit.code === TEMPORARY_FAILURE) return broken({ code: 'temporary_failure', message });
    if (outage) return broken({ ...outage, message: `the harness ended while it was retrying: ${outage.message}` });
    return sawWork ? crashed(message) : broken({ code: 'harness_crash', message });
  }
  return sawWork ? COMPLETED : broken({ code: 'no_events', message: `the agent exited without doing anything${said}` });
}

function crashed(stop_details: string): Ending {
  return { stop_reason: 'crashed', stop_details, error: null };
}
