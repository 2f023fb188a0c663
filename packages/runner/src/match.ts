import { firstFew } from '@bench/core/figures';
import type { Plan, ResolvedTask } from '@bench/core/plan';
import type { RunRecord } from '@bench/core/records';
import { pairOf } from './trials.js';

const NAMES_SHOWN = 20;

/** A heading with a name on each line below it. */
export function headedList(heading: string, names: readonly string[]): string {
  return [heading, ...firstFew(names, NAMES_SHOWN)].join('\n  ');
}

/** The current plan's tasks that are in a stored run, by `TASK/ARM`, with warnings for added and removed ones. */
export function matchPlan(plan: Plan, run: RunRecord): { tasks: Map<string, ResolvedTask>; warnings: string[] } {
  const planned = new Set(run.tasks.flatMap((task) => run.arms.map((arm) => `${task.id}/${arm.id}`)));
  const tasks = new Map(plan.tasks.filter((task) => planned.has(pairOf(task))).map((task) => [pairOf(task), task]));
  const added = plan.tasks.map(pairOf).filter((pair) => !planned.has(pair));
  const gone = [...planned].filter((pair) => !tasks.has(pair));
  const warnings = [
    ...(added.length > 0 ? [headedList('These are new since the run began, and are left out of it:', added)] : []),
    ...(gone.length > 0 ? [headedList('These no longer exist, and their trials stay as they are:', gone)] : []),
  ];
  return { tasks, warnings };
}

/** The run record, with each task's suite and `min_pass_rate` updated from the current plan. */
export function withCurrentTasks(run: RunRecord, plan: Plan): RunRecord {
  const current = new Map(plan.tasks.map(({ id, suite = null, min_pass_rate }) => [id, { id, suite, min_pass_rate }]));
  return { ...run, tasks: run.tasks.map((task) => current.get(task.id) ?? task) };
}
