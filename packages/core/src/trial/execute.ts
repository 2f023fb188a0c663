import { Healer, type HealingListener } from '../heal/healer.js';
import type { Host } from '../host/host.js';
import { layerPrompt } from '../prompt/layers.js';
import type { RecordedEvent } from '../records/events.js';
import type { TrialResult } from '../records/result.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import { prepareWorkspace } from '../workspace/prepare.js';
import { type TrialPlace, withTrial } from './lifecycle.js';
import { beginRecord, finishRecord } from './record.js';
import { beginFindings, runStages } from './stages.js';

export interface TrialOptions extends TrialPlace, HealingListener {
  /** Takes the events of the first attempt. */
  onEvent?(event: RecordedEvent): void;
}

/**
 * One trial: the attempt, its record, and any healing. Whatever happens in it is a recorded outcome.
 * @throws only when the record itself cannot be written
 */
export function executeTrial(host: Host, task: ResolvedTask, options: TrialOptions): Promise<TrialResult> {
  return withTrial(host, task, options, async (trial) => {
    const prompt = layerPrompt(trial);
    const findings = beginFindings(trial);
    const healer = task.heal && new Healer(trial, task.heal.hops);
    beginRecord(trial, prompt.text);
    await runStages(trial, findings, {
      prompt: prompt.text,
      work: 'first',
      async prepare() {
        const baseline = await prepareWorkspace(trial);
        await healer?.prepared(baseline);
        return baseline;
      },
      beforeGrading: () => healer?.keepWork(),
      onEvent: options.onEvent,
    });
    const result = await finishRecord(trial, prompt, findings);
    if (result.judging) options.onJudging?.(result.judging);
    return healer ? healer.heal(result, prompt.text, options) : result;
  });
}
