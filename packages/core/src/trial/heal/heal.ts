import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Host } from '../../host/host.js';
import { worstValidity } from '../../records/store/standing.js';
import { writeDocument } from '../../records/store/store.js';
import { writeReport } from '../../records/trial-report/write.js';
import type { Healing, Hop, HopKind, TrialResult } from '../../spec/stored/result.js';
import type { Trial } from '../../stages/context/trial.js';
import type { Baseline } from '../../stages/workspace/prepare.js';
import { messageOf } from '../../system/errors.js';
import { type ActListener, chargeOf } from '../attempt/act.js';
import type { Checkpoints } from './checkpoint.js';
import { runHop } from './hop.js';
import { historyOf, hopPrompt } from './prompt.js';

export interface HealingListener extends Pick<ActListener, 'onCharge'> {
  /** A hop begins, counted from 1. */
  onHop?(number: number, kind: HopKind): void;
}

interface FirstAttempt {
  result: TrialResult;
  prompt: string;
  baseline: Baseline;
  checkpoints: Checkpoints;
}

/** Runs the task's hops if the first attempt failed. Its result is on disk already, and only gains `healing`. */
export async function heal(
  trial: Trial,
  host: Host,
  { result: first, prompt, baseline, checkpoints }: FirstAttempt,
  listener: HealingListener,
): Promise<TrialResult> {
  if (!isHealable(first)) return first;
  const plannedHops = trial.task.heal?.hops ?? [];
  const undo = async (): Promise<void> => {
    await checkpoints.surroundings.restore();
    await checkpoints.work.restore();
  };
  const hops: Hop[] = [];
  const save = (healing: Healing) => writeDocument(join(trial.dir, 'result.json'), { ...first, healing });
  let fault: string | undefined;
  try {
    for (const [index, planned] of plannedHops.entries()) {
      if (trial.signal.aborted) break;
      await undo();
      const request = {
        ...planned,
        number: index + 1,
        prompt: await hopPrompt(trial.task, planned.kind, { prompt, first, hops }),
      };
      listener.onHop?.(request.number, request.kind);
      const hop = await runHop(
        trial,
        host,
        { ...request, baseline, checkpoints },
        {
          onCharge: listener.onCharge,
          // Writes to one file run in order, so the awaited write that follows reports any disk error.
          onProgress: (running) => void save(healingOf('cancelled', [...hops, running])).catch(() => {}),
        },
      );
      hops.push(hop);
      if (hop.judging) listener.onCharge?.(chargeOf('judge', hop.judging));
      await save(healingOf(hop.outcome === 'passed' ? 'healed' : 'cancelled', hops));
      if (hop.outcome === 'passed' || isBeyondRepair(hop)) break;
    }
    if (host.keepWorkspaces && hops.at(-1)?.kind === 'diagnose') await undo();
  } catch (error) {
    fault = host.redactor.text(messageOf(error));
  }

  const last = hops.at(-1);
  const error = fault ?? last?.error?.message ?? null;
  const unfinished = trial.signal.aborted && (hops.length < plannedHops.length || last?.outcome === 'cancelled');
  const status = last?.outcome === 'passed' ? 'healed' : unfinished ? 'cancelled' : error ? 'error' : 'unresolved';
  const healing = healingOf(status, hops, error);
  await save(healing);
  if (status !== 'healed') await writeFile(join(trial.dir, 'diagnostics.md'), diagnostics(first, healing));
  const result = { ...first, healing };
  await writeReport(trial.dir, result);
  return result;
}

/** An error is not the work's fault, and no repair can supply a missing baseline. */
function isHealable({ outcome, snapshot }: TrialResult): boolean {
  return (outcome === 'timeout' || outcome === 'failed') && snapshot?.status !== 'missing';
}

/** Another model may get past a provider's error, but not past these. */
function isBeyondRepair({ error, snapshot }: Hop): boolean {
  return snapshot?.status === 'missing' || ['grader_failed', 'server_failed', 'internal'].includes(error?.code ?? '');
}

function healingOf(status: Healing['status'], hops: Hop[], error: string | null = null): Healing {
  const validity = worstValidity(hops.map(({ policy }) => policy?.validity ?? 'unauditable'));
  return { status, error, validity, hops_used: hops.length, hops };
}

function diagnostics(first: TrialResult, { status, hops }: Healing): string {
  const title = `# ${first.task_id}/${first.arm}/${first.trial} was not healed`;
  const state = `Status: ${status}. Hops used: ${hops.length}. The evidence of hop N is in healing/N.`;
  return `${[title, state, historyOf(first, hops)].join('\n\n')}\n`;
}
