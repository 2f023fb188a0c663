import { join } from 'node:path';
import type { Host } from '../../host/host.js';
import type { ResolvedHop } from '../../plan/settings/resolved.js';
import type { Hop } from '../../spec/stored/result.js';
import type { Trial } from '../../stages/context/trial.js';
import { CANCELLED } from '../../stages/launch/ending.js';
import type { Baseline } from '../../stages/workspace/prepare.js';
import { type ActListener, act } from '../attempt/act.js';
import { assess } from '../attempt/assess.js';
import { type Attempt, emptyAttempt, storedFieldsOf } from '../attempt/attempt.js';
import { beginRecord } from '../attempt/record.js';
import { withAgentOf } from '../lifecycle/lifecycle.js';
import type { Checkpoints } from './checkpoint.js';

interface HopRequest extends ResolvedHop {
  number: number;
  prompt: string;
  /** The workspace as the first attempt was given it. */
  baseline: Baseline;
  checkpoints: Checkpoints;
}

interface HopListener extends Pick<ActListener, 'onCharge'> {
  /** Gives the hop as it should be recorded if bench were killed now. */
  onProgress(hop: Hop): void;
}

/** Runs one hop: another agent in the trial's folders, with its own evidence, sandbox and audit. */
export function runHop(first: Trial, host: Host, request: HopRequest, listener: HopListener): Promise<Hop> {
  const { number, kind, task, baseline } = request;
  const place = { name: `hop-${number}`, dir: join(first.dir, 'healing', String(number)) };
  return withAgentOf(host, first, task, place, async (trial) => {
    const onProgress = (soFar: Attempt): void =>
      listener.onProgress(recordOf(trial, request, { ...soFar, metrics: { ...soFar.metrics, usage_complete: false } }));
    const prompt = trial.sandbox.inside(request.prompt);
    beginRecord(trial, prompt);
    onProgress(emptyAttempt(trial, CANCELLED));

    const acted = await act(trial, host, { prompt }, { ...listener, onProgress });
    // A diagnosis only answers. Whatever it changed is undone before the next hop.
    if (kind === 'diagnose') return recordOf(trial, request, acted);
    await request.checkpoints.work.save();
    return recordOf(trial, request, await assess(trial, host, acted, { baseline, repaired: true }));
  });
}

function recordOf(trial: Trial, { number, kind, task }: HopRequest, attempt: Attempt): Hop {
  const stored = storedFieldsOf(trial, attempt);
  return {
    hop: number,
    kind,
    harness: task.agent.harness,
    requested_model: trial.redactor.data(task.agent.model ?? null),
    model: attempt.model ?? null,
    ...stored,
    outcome: kind === 'diagnose' && stored.outcome === 'failed' ? 'diagnosed' : stored.outcome,
    policy: attempt.policy ?? null,
  };
}
