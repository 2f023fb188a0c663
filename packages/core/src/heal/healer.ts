import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../errors.js';
import type { RecordedEvent } from '../records/events.js';
import type { Judging } from '../records/judging.js';
import type { Healing, Hop, TrialResult } from '../records/result.js';
import { worstValidity } from '../records/standing.js';
import { writeDocument } from '../records/store.js';
import type { ResolvedHop } from '../resolve/resolved.js';
import type { Trial } from '../trial/trial.js';
import { writeReport } from '../trial-report/write.js';
import { MIRROR } from '../workspace/git-state.js';
import type { Baseline } from '../workspace/prepare.js';
import { Checkpoint } from './checkpoint.js';
import { runHop } from './hop.js';
import { historyOf, hopPrompt } from './prompt.js';

export interface HealingListener {
  /** A hop begins, counted from 1. What is returned takes its events. */
  onHop?(number: number, hop: ResolvedHop): ((event: RecordedEvent) => void) | undefined;
  /** An evaluator's own model has been paid for. */
  onJudging?(judging: Judging): void;
}

/** Keeps what a repair would start from while the first attempt runs, and then heals it if it failed. */
export class Healer {
  /**
   * As the setup left them, and not as an agent did: bench writes the next harness's files there, and would follow
   * an agent's links.
   */
  private readonly surroundings: Checkpoint;
  /** As the last agent whose work counts left it, before any grader came. */
  private readonly work: Checkpoint;
  private baseline: Baseline | undefined;

  constructor(
    private readonly trial: Trial,
    private readonly planned: readonly ResolvedHop[],
  ) {
    const { task, folders, server } = trial;
    const { workspace, home, temp, scratch, store } = folders;
    // A worktree's commits and index are part of the work, though they are kept in HOME.
    const history = task.workspace.git?.worktree ? [join(home, MIRROR)] : [];
    // A server's files cannot be swapped while it runs.
    const state = store && !server ? [store] : [];
    this.surroundings = new Checkpoint([home, temp], join(scratch, 'surroundings'));
    this.work = new Checkpoint([workspace, ...history, ...state], join(scratch, 'work'));
  }

  async prepared(baseline: Baseline): Promise<void> {
    this.baseline = baseline;
    await this.surroundings.save();
  }

  keepWork(): Promise<void> {
    return this.work.save();
  }

  /** The first attempt is on disk by now, and only its `healing` is written again. */
  async heal(first: TrialResult, prompt: string, listener: HealingListener): Promise<TrialResult> {
    const { trial, baseline } = this;
    if (!baseline || !isHealable(first)) return first;
    const hops: Hop[] = [];
    const save = (healing: Healing) => writeDocument(join(trial.dir, 'result.json'), { ...first, healing });
    let fault: string | undefined;
    try {
      for (const [index, planned] of this.planned.entries()) {
        if (trial.signal.aborted) break;
        await this.undo();
        const hop = await runHop(trial, {
          ...planned,
          number: index + 1,
          prompt: await hopPrompt(trial.task, planned.kind, { prompt, first, hops }),
          prepare: async () => baseline,
          beforeGrading: () => this.keepWork(),
          onEvent: listener.onHop?.(index + 1, planned),
          // Writes to one file are queued, and the last of them reports a disk that fails.
          onSpending: (running) => void save(healingOf('cancelled', [...hops, running])).catch(() => {}),
        });
        hops.push(hop);
        if (hop.judging) listener.onJudging?.(hop.judging);
        await save(healingOf(hop.outcome === 'passed' ? 'healed' : 'cancelled', hops));
        if (hop.outcome === 'passed' || isBeyondRepair(hop)) break;
      }
      if (trial.host.keepWorkspaces && hops.at(-1)?.kind === 'diagnose') await this.undo();
    } catch (error) {
      fault = trial.host.redactor.text(messageOf(error));
    }

    const last = hops.at(-1);
    const error = fault ?? last?.error?.message ?? null;
    const unfinished = trial.signal.aborted && (hops.length < this.planned.length || last?.outcome === 'cancelled');
    const status = last?.outcome === 'passed' ? 'healed' : unfinished ? 'cancelled' : error ? 'error' : 'unresolved';
    const healing = healingOf(status, hops, error);
    await save(healing);
    if (status !== 'healed') await writeFile(join(trial.dir, 'diagnostics.md'), diagnostics(first, healing));
    const result = { ...first, healing };
    await writeReport(trial.dir, result);
    return result;
  }

  private async undo(): Promise<void> {
    await this.surroundings.restore();
    await this.work.restore();
  }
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
