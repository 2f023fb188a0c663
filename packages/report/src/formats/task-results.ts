import { percent } from '@bench/core/figures';
import { type DamagedTrial, STANDINGS } from '@bench/core/records';
import type { TaskSummary } from '../summary.js';
import type { ReportedRun, ReportedTrial } from './reported-run.js';

export const SCRIPTED = 'The model was scripted (--mock-llm): these results say nothing about any real model.';

/** One task under one arm. */
export interface TaskResult {
  arm: string;
  task: TaskSummary;
  trials: ReportedTrial[];
  damaged: DamagedTrial[];
  /** As the exit code has it: `error` is 2, for a task that was not measured in full, and `failed` is 1. */
  status: 'passed' | 'failed' | 'error' | 'running';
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
      const damaged = run.damaged.filter((trial) => trial.task_id === task.id && trial.arm === arm);
      const unfinished = run.planned_trials - trials.length - damaged.length;
      const more = {
        damaged: damaged.length,
        running: task.running,
        [run.running ? 'waiting' : 'not run']: unfinished - task.running,
        'run again': trials.filter((trial) => trial.earlier_attempts > 0).length,
      };
      const settled = task.missing > 0 ? 'error' : (task.verdict ?? 'error');
      const status = run.running && unfinished > 0 ? 'running' : settled;
      return { arm, task, trials, damaged, status, tally: tallyOf(task, more) };
    }),
  );
}

function tallyOf({ counts, graded, verdict, min_pass_rate }: TaskSummary, more: Record<string, number>): string {
  const needed = verdict === 'failed' ? `, under the ${percent(min_pass_rate)} needed` : '';
  const others = STANDINGS.filter((standing) => standing !== 'passed' && standing !== 'failed' && counts[standing] > 0);
  return [
    graded > 0 ? `${counts.passed} of ${graded} passed${needed}` : 'no trial was graded',
    ...others.map((standing) => `${counts[standing]} ${standing}`),
    ...Object.entries(more).flatMap(([what, count]) => (count > 0 ? [`${count} ${what}`] : [])),
  ].join('; ');
}
