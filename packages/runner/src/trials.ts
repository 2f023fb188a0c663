import type { Plan, ResolvedTask } from '@bench/core/plan';
import type { TrialKey } from '@bench/core/records';

export interface PlannedTrial {
  task: ResolvedTask;
  /** Counts from 1. */
  number: number;
}

export function countTrials(plan: Plan): number {
  return plan.tasks.length * plan.trials;
}

/**
 * Trial 1 of everything comes before any trial 2, and a task's arms come together. A run that is cut short is
 * then still a fair comparison, and a provider's bad hour falls on all arms alike.
 */
export function* trialsOf(plan: Plan): Generator<PlannedTrial> {
  const byTask = new Map<string, ResolvedTask[]>();
  for (const task of plan.tasks) byTask.set(task.id, [...(byTask.get(task.id) ?? []), task]);
  for (let number = 1; number <= plan.trials; number++) {
    for (const arms of byTask.values()) {
      for (const task of arms) yield { task, number };
    }
  }
}

export function keyOf({ task, number }: PlannedTrial): TrialKey {
  return { task_id: task.id, arm: task.arm, trial: number };
}

export function labelOf({ task, number }: PlannedTrial): string {
  return `${pairOf(task)}/${number}`;
}

/** `TASK/ARM`, as `run.json` and messages write it. */
export function pairOf(of: ResolvedTask | TrialKey): string {
  return `${'task_id' in of ? of.task_id : of.id}/${of.arm}`;
}
