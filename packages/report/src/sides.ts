// What a comparison needs of each of its sides, whether that comes from a stored run or from the history.
import { isRated, type RunRecord, type RunRows, readRows, standingOf } from '@bench/core/records';
import type { Setup } from './changes.js';
import { wholeCostOf } from './spending.js';
import type { GradedShare, TaskTrials } from './statistics/missing.js';
import { type ArmSummary, type Summary, summarize, type TaskSummary } from './summary.js';

export type SideTask = TaskTrials & Pick<TaskSummary, 'id' | 'verdict' | 'provisional'> & { min_pass_rate?: number };

export interface SideArm
  extends GradedShare,
    Pick<ArmSummary, 'id' | 'rerun_trials' | 'reused' | 'per_trial' | 'per_solved_task'> {
  tasks: SideTask[];
}

/** Of one task's graded trials. */
export interface TaskFacts extends Omit<Setup, 'fingerprint'> {
  /** Null unless the whole cost of each is known. */
  costs_usd: number[] | null;
  /** The `RUN/ARM` in which each first ran. */
  origins: string[];
}

/** One arm of one run. */
export interface ComparisonSide {
  summary: Pick<Summary, 'run_id' | 'run_dir' | 'mock' | 'replay_of' | 'running' | 'damaged' | 'until_decided'> & {
    arms: SideArm[];
  };
  arm: string;
  /** By `TASK/ARM`, as in `run.json`. Without them, a task that changed between two runs goes unnoticed. */
  fingerprints?: RunRecord['fingerprints'];
  /** By `TASK/ARM`. Only the gate reads them. */
  facts?: ReadonlyMap<string, TaskFacts>;
}

/** All that the sides of a stored run share, from its trials as they stand now. */
export function readSide(runDir: string, run: RunRecord): Omit<ComparisonSide, 'arm'> {
  const stored = readRows(runDir, run);
  return {
    summary: summarize({ run, runDir, ...stored }),
    fingerprints: stored.fingerprints,
    facts: factsOf(run, stored),
  };
}

function factsOf({ run_id }: RunRecord, { rows }: RunRows): Map<string, TaskFacts> {
  const facts = new Map<string, TaskFacts>();
  for (const row of rows.filter((one) => isRated(standingOf(one)))) {
    const cell = `${row.task_id}/${row.arm}`;
    const { costs_usd, origins }: Pick<TaskFacts, 'costs_usd' | 'origins'> = facts.get(cell) ?? {
      costs_usd: [],
      origins: [],
    };
    const [cost, origin] = [wholeCostOf(row), row.reused ?? { run_id, arm: row.arm }];
    facts.set(cell, {
      ...row.agent,
      costs_usd: cost === null ? null : costs_usd && [...costs_usd, cost],
      origins: [...origins, `${origin.run_id}/${origin.arm}`],
    });
  }
  return facts;
}
