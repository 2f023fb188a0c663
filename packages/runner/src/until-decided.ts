import { setMaxListeners } from 'node:events';
import type { Plan, ResolvedTask } from '@bench/core/plan';
import { judged, type RunRecord, readRows, standingOf, type TrialResult } from '@bench/core/records';
import { EarlyStop } from '@bench/report';
import { type PlannedTrial, pairOf } from './trials.js';

/** The scheduler's side of `--until-decided`: which trial comes next, and which are no longer needed. */
export class UntilDecided {
  private readonly stop: EarlyStop;
  private readonly unneeded = new Map<string, AbortController>();

  /** It starts from the trials that the run has already. */
  constructor(
    private readonly run: RunRecord,
    runDir: string,
    private readonly seed: number,
  ) {
    this.stop = new EarlyStop(run, seed);
    for (const row of readRows(runDir, run).rows) this.stop.add(row, standingOf(row));
  }

  /** A task's trials all come before the next task's, since a task counts only once it is whole. */
  *trialsOf({ tasks, trials }: Plan): Generator<PlannedTrial> {
    const byPair = new Map(tasks.map((task) => [pairOf(task), task]));
    for (const id of this.stop.order) {
      const arms = this.run.arms.flatMap((arm) => byPair.get(`${id}/${arm.id}`) ?? []);
      for (let number = 1; number <= trials; number++) {
        for (const task of arms) if (this.stop.isNeeded(id)) yield { task, number };
      }
    }
  }

  /** Aborted when the run is decided without this task. */
  signalFor({ id }: ResolvedTask): AbortSignal {
    const controller = this.unneeded.get(id) ?? new AbortController();
    setMaxListeners(0, controller.signal);
    this.unneeded.set(id, controller);
    return controller.signal;
  }

  /** @returns the number of tasks that it took, if this is the trial that stops the run */
  add(result: TrialResult): number | undefined {
    const { stop } = this;
    if (stop.decidedAfter !== undefined) return undefined;
    stop.add(result, standingOf(judged(result, null)));
    if (stop.decidedAfter === undefined || stop.decidedAfter === stop.order.length) return undefined;
    for (const [id, controller] of this.unneeded) if (!stop.isNeeded(id)) controller.abort();
    return stop.decidedAfter;
  }

  /** The fields of `run.json` that say where the run stopped. */
  get ending(): Pick<RunRecord, 'tasks' | 'until_decided'> {
    const those = (needed: boolean) => this.run.tasks.filter(({ id }) => this.stop.isNeeded(id) === needed);
    return { tasks: those(true), until_decided: { seed: this.seed, left_out: those(false) } };
  }
}
