import { isRated, type RunRecord, type Standing, type TrialKey } from '@bench/core/records';
import { sha256 } from '@bench/core/system';
import { confidenceIfStopped, Wealth } from './statistics/betting.js';
import { possibleDifference, type TaskTrials } from './statistics/missing.js';
import { CONFIDENCE } from './statistics/quantiles.js';

const STOP_CONFIDENCE = confidenceIfStopped(CONFIDENCE);

/** With fewer tasks than this, no gap is large enough to stop at. */
export function fewestTasksToStop(): number {
  let tasks = 1;
  for (const wealth = new Wealth(); !wealth.add(1).hasWon(STOP_CONFIDENCE); ) tasks++;
  return tasks;
}

/**
 * Tells when a comparison of two arms is decided. It takes the tasks in an order that is drawn beforehand, never in that
 * in which they finish, since quick trials are no fair sample.
 */
export class EarlyStop {
  /** The tasks' ids. */
  readonly order: string[];
  /** How many tasks of that order it took. Undefined until then. */
  decidedAfter: number | undefined;
  private readonly places: Map<string, number>;
  /** By `TASK/ARM`, and then by the trial's number. */
  private readonly standings = new Map<string, Map<number, Standing>>();
  private bets = noBets();

  constructor(
    private readonly run: Pick<RunRecord, 'tasks' | 'arms' | 'trials'>,
    seed: number,
  ) {
    const lots = run.tasks.map(({ id }) => ({ id, lot: sha256(`${seed}/${id}`) }));
    this.order = lots.sort((a, b) => (a.lot < b.lot ? -1 : 1)).map(({ id }) => id);
    this.places = new Map(this.order.map((id, place) => [id, place]));
  }

  isNeeded(taskId: string): boolean {
    return (this.places.get(taskId) ?? 0) < (this.decidedAfter ?? this.order.length);
  }

  /** Takes a finished trial, in place of any earlier attempt at it. */
  add({ task_id, arm, trial }: TrialKey, standing: Standing): void {
    if (standing === 'cancelled' || this.decidedAfter !== undefined) return;
    const cell = `${task_id}/${arm}`;
    this.standings.set(cell, (this.standings.get(cell) ?? new Map<number, Standing>()).set(trial, standing));
    if ((this.places.get(task_id) ?? 0) < this.bets.tasks) this.bets = noBets();
    const { bets } = this;
    while (this.decidedAfter === undefined) {
      const [a, b] = this.run.arms.map(({ id }) => this.finished(`${this.order[bets.tasks]}/${id}`));
      if (!a || !b) return;
      bets.tasks++;
      // A trial in error counts against whichever claim is being made.
      for (const [low, high] of possibleDifference([a, b])) {
        const wealths = [bets.better.add(low), bets.worse.add(-high)];
        if (wealths.some((wealth) => wealth.hasWon(STOP_CONFIDENCE))) this.decidedAfter = bets.tasks;
      }
    }
  }

  private finished(cell: string): TaskTrials | undefined {
    const standings = [...(this.standings.get(cell)?.values() ?? [])];
    if (standings.length < this.run.trials) return undefined;
    const count = (wanted: Standing): number => standings.filter((standing) => standing === wanted).length;
    return { counts: { passed: count('passed') }, graded: standings.filter(isRated).length, missing: count('error') };
  }
}

const noBets = (): { tasks: number; better: Wealth; worse: Wealth } => ({
  tasks: 0,
  better: new Wealth(),
  worse: new Wealth(),
});
