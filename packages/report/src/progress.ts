import { type RunState, readEvents, stateOf, trialDirOf, type Usage } from '@bench/core/records';
import type { ExperimentPart } from './experiments.js';
import { paidBy, type Spend, spentOn } from './spending.js';

/** How far a run has come. */
export interface RunProgress {
  state: RunState;
  planned: number;
  /** The trials that have a result. */
  finished: number;
  running: number;
  /** By agents, judges, simulated users and repairs, running trials included. Null when no price is known. */
  spent_usd: number | null;
  /** False when some of what was spent has no known price. */
  spent_complete: boolean;
  /** Null unless the run is running, and a trial has finished since it was started or resumed. */
  left_ms: number | null;
}

export async function progressOf(part: ExperimentPart): Promise<RunProgress> {
  const { dir, run, rows, running } = part;
  const spent = paidBy(part);
  for (const key of running ?? []) spent.push(...(await spentSoFar(trialDirOf(dir, key))));
  const planned = run.tasks.length * run.arms.length * run.trials;
  const since = run.resumed_at.at(-1) ?? run.started_at;
  const pace = {
    elapsedMs: Date.now() - Date.parse(since),
    finished: rows.filter(({ finished_at }) => finished_at >= since).length,
    running: running?.length ?? 0,
    unfinished: planned - rows.length,
  };
  return {
    state: running ? 'running' : stateOf(dir, run),
    planned,
    finished: rows.length,
    running: pace.running,
    ...spentFigures(spentOn(spent, rows.length > 0)),
    left_ms: running && timeLeft(pace),
  };
}

export function spentFigures({ at_least, total }: Spend): Pick<RunProgress, 'spent_usd' | 'spent_complete'> {
  return { spent_usd: at_least, spent_complete: total !== null };
}

interface Pace {
  elapsedMs: number;
  /** In that time. */
  finished: number;
  running: number;
  /** Running or waiting. */
  unfinished: number;
}

/** At the pace so far, with each running trial taken as half done. Null until one has finished. */
export function timeLeft({ elapsedMs, finished, running, unfinished }: Pace): number | null {
  return finished > 0 ? Math.round((elapsedMs * (unfinished - running / 2)) / (finished + running / 2)) : null;
}

async function spentSoFar(trialDir: string): Promise<Usage[]> {
  const calls: Usage[] = [];
  try {
    for await (const event of readEvents(trialDir, 'usage')) {
      if (event.type !== 'usage') continue;
      if (event.cumulative) calls.length = 0;
      calls.push({ tokens: null, cost_usd: event.cost_usd, usage_complete: true });
    }
  } catch {
    // Its events have not been created yet, or the last is being written.
  }
  return calls;
}
