import type { ChangesRecord } from '../../spec/stored/changes.js';
import type { ConversationRecord } from '../../spec/stored/conversation.js';
import type { PolicyRecord } from '../../spec/stored/policy.js';
import type { Received } from '../../spec/stored/received.js';
import type { ReplayRecord } from '../../spec/stored/replay.js';
import type { Hop, Metrics, Outcome, TrialError, TrialResult } from '../../spec/stored/result.js';
import type { Trial } from '../../stages/context/trial.js';
import { Tally } from '../../stages/events/tally.js';
import type { Work } from '../../stages/grade/context.js';
import { type Grade, UNGRADED } from '../../stages/grade/grade.js';
import { broken, CANCELLED, type Ending } from '../../stages/launch/ending.js';
import { Meter } from '../../stages/model/meter.js';
import { replayRecord } from '../../stages/model/recording.js';
import { ServerFault } from '../../stages/services/server.js';
import { messageOf } from '../../system/errors.js';
/** The result of one agent's run on a task. `act` returns it, and `assess` adds the changes and the grade. */
export interface Attempt {
  ending: Ending;
  metrics: Metrics;
  answer: string;
  /** The model that answered the main agent. */
  model?: string;
  /** The version that the harness gave as it ran. */
  version?: string;
  /** The read audit. Unset when the attempt broke off before it, and there is then nothing to assess. */
  policy?: PolicyRecord;
  /** An outage that the agent went on without. If the attempt then fails, that is not held against the agent. */
  outage?: TrialError;
  replay?: ReplayRecord;
  unredacted?: Work['unredacted'];
  changes?: ChangesRecord;
  grade?: Grade;
  /** The verdicts on the follow-ups. */
  steps?: Pick<Grade, 'evaluations' | 'judging'>;
  conversation?: ConversationRecord;
  received?: Received;
}

/** An attempt whose agent has not started. */
export function emptyAttempt({ contract }: Trial, ending: Ending): Attempt {
  return { ending, answer: '', metrics: new Tally(contract).metrics(new Meter(() => null).spending, 0) };
}

/** How an attempt ends when one of its steps throws. */
export function endingAfter({ signal }: Trial, error: unknown, code: TrialError['code']): Ending {
  if (signal.aborted) return CANCELLED;
  return broken({ code: error instanceof ServerFault ? 'server_failed' : code, message: messageOf(error) });
}

/** Gives an attempt another ending and drops its verdict. What the judge cost is kept, since it was paid. */
export function withoutVerdict({ grade, ...attempt }: Attempt, ending: Ending): Attempt {
  return { ...attempt, ending, grade: grade && { ...UNGRADED, judging: grade.judging } };
}

export function outcomeOf({ ending, grade }: Attempt): Outcome {
  if (ending.error) return 'error';
  if (ending.stop_reason === 'cancelled') return 'cancelled';
  if (grade?.passed) return 'passed';
  return ending.stop_reason === 'timeout' ? 'timeout' : 'failed';
}

/** The fields that `result.json` has both for a first attempt and for each hop of healing. */
export function storedFieldsOf(
  { redactor, network, replay }: Trial,
  attempt: Attempt,
): Pick<TrialResult, keyof TrialResult & keyof Omit<Hop, 'policy'>> {
  const { stop_reason, error } = attempt.ending;
  const { score, evaluations, snapshot, judging } = attempt.grade ?? UNGRADED;
  return {
    outcome: outcomeOf(attempt),
    stop_reason,
    error: error && { ...error, message: redactor.text(error.message) },
    score,
    evaluations,
    snapshot,
    judging,
    answer: attempt.answer,
    changes: attempt.changes ?? null,
    metrics: attempt.metrics,
    network: network.record(),
    ...(replay && { replay: attempt.replay ?? replayRecord(replay.runId) }),
  };
}
