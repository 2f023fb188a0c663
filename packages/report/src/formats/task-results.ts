import { STANDINGS } from '@bench/core/internal';
import type { TaskSummary } from '../summary.js';
import { percent } from './figures.js';
import type { ReportedRun, ReportedTrial } from './reported-run.js';

export const SCRIPTED = 'The model was scripted (--mock-llm): these results say nothing about any real model.';

/** One task under one arm. */
export interface TaskResult {
  arm: string;
  task: TaskSummary;
  trials: ReportedTrial[];
  /** As the exit code has it: `error` is 2, for a task that was not measured in full, and `failed` is 1. */
  status: 'passed' | 'failed' | 'error';
  /** Its counts in words. */
  tally: string;
}

export function taskResultsOf(run: ReportedRun): TaskResult[] {
  const groups = new Map<string, ReportedTrial[]>();
  for (const trial of run.trials) {
    const key = `${trial.task_id}/${trial.arm}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(trial);
  }
  return run.arms.flatMap(({ id: arm, tasks }) =>
    tasks.map((task): TaskResult => {
      const trials = groups.get(`${task.id}/${arm}`) ?? [];
      const notRun = run.planned_trials - trials.length;
      const unfinished = task.counts.error + task.counts.cancelled + notRun;
      const status = unfinished > 0 ? 'error' : (task.verdict ?? 'error');
      return { arm, task, trials, status, tally: tallyOf(task, notRun) };
    }),
  );
}

function tallyOf({ counts, graded, verdict, min_pass_rate }: TaskSummary, notRun: number): string {
  const needed = verdict === 'failed' ? `, under the ${percent(min_pass_rate)} needed` : '';
  const others = STANDINGS.filter((standing) => standing !== 'passed' && standing !== 'failed' && counts[standing] > 0);
  return [
    graded > 0 ? `${counts.passed} of ${graded} passed${needed}` : 'no trial was graded',
    ...others.map((standing) => `${counts[standing]} ${standing}`),
    ...(notRun > 0 ? [`${notRun} not run`] : []),
  ].join('; ');
}
