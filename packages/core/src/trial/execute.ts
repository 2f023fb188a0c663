import type { Host } from '../host/host.js';
import { isConversation } from '../plan/settings/conversation.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { RecordedEvent } from '../spec/stored/events.js';
import type { TrialResult } from '../spec/stored/result.js';
import { layerPrompt } from '../stages/prompt/layers.js';
import { act, chargeOf } from './attempt/act.js';
import { assess } from './attempt/assess.js';
import { emptyAttempt } from './attempt/attempt.js';
import { prepare } from './attempt/prepare.js';
import { beginRecord, finishRecord } from './attempt/record.js';
import { Conversation } from './conversation/conversation.js';
import { checkpointsOf } from './heal/checkpoint.js';
import { type HealingListener, heal } from './heal/heal.js';
import { type TrialPlace, withTrial } from './lifecycle/lifecycle.js';
export interface TrialListener extends HealingListener {
  /** Takes the events of the first attempt. */
  onEvent?(event: RecordedEvent): void;
}

/**
 * One trial: prepare, act, assess, the record, and any healing. Whatever happens in it is a recorded outcome.
 * @throws only when the record itself cannot be written
 */
export function executeTrial(
  host: Host,
  task: ResolvedTask,
  options: TrialPlace & TrialListener,
): Promise<TrialResult> {
  return withTrial(host, task, options, async (trial) => {
    const start = { startedAt: new Date(), prompt: layerPrompt(trial) };
    beginRecord(trial, start.prompt.text);

    const { baseline, ending } = await prepare(trial, host);
    if (!baseline) return finishRecord(trial, host, emptyAttempt(trial, ending), { ...start, isPrepared: false });
    const checkpoints = task.heal && checkpointsOf(trial);
    await checkpoints?.surroundings.save();

    const conversation = isConversation(task) ? new Conversation(trial, host, baseline) : undefined;
    const assignment = {
      prompt: start.prompt.text,
      paths: baseline.manifest.keys(),
      nextMessage: conversation?.next.bind(conversation),
    };
    const answered = await act(trial, host, assignment, options);
    const acted = (await conversation?.conclude(answered)) ?? answered;
    await checkpoints?.work.save();

    const assessed = await assess(trial, host, acted, { baseline });
    const result = await finishRecord(trial, host, assessed, { ...start, isPrepared: true });
    if (result.judging) options.onCharge?.(chargeOf('judge', result.judging));
    if (result.conversation?.user) options.onCharge?.(chargeOf('user', result.conversation.user));

    if (!checkpoints) return result;
    return heal(trial, host, { result, prompt: start.prompt.text, baseline, checkpoints }, options);
  });
}
