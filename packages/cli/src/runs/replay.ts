import { resolve } from 'node:path';
import type { Plan } from '@bench/core/plan';
import { BenchError } from '@bench/core/system';
import type { HostOptions } from '@bench/core/trial';
import { openRun } from '../project/stored-results.js';
import type { Request } from './invocation.js';

/** Under `--replay`: the part of the plan that the stored run had, and that run. */
export function withinReplay(plan: Plan, { cwd, flags }: Request): { plan: Plan; replay?: HostOptions['replay'] } {
  if (!flags.replay) return { plan };
  const runDir = resolve(cwd, flags.replay);
  const run = openRun(runDir);
  if (plan.trials > run.trials) {
    throw new BenchError(`Run ${run.run_id} recorded ${run.trials} of each task's trials, so --trials cannot be more.`);
  }
  const [ids, arms] = [run.tasks, run.arms].map((items) => new Set(items.map(({ id }) => id)));
  const tasks = plan.tasks.filter(({ id, arm }) => ids?.has(id) && arms?.has(arm));
  if (tasks.length === 0) throw new BenchError(`Run ${run.run_id} has none of these tasks and arms.`);
  return {
    plan: { ...plan, tasks, arms: plan.arms.filter((arm) => arms?.has(arm)) },
    replay: { runId: run.run_id, runDir },
  };
}
