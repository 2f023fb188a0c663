// The ids and paths that a command is about to print, for `keepNames`.

import { relative } from 'node:path';
import { listTasks, type Plan } from '@bench/core/plan';
import type { RunRecord, TrialResult } from '@bench/core/records';
import { BenchError } from '@bench/core/system';

type Names = Iterable<string | null | undefined>;

/** Each path as given and relative to the current folder, since both forms are printed. */
export function namesOfPaths(...paths: (string | undefined)[]): string[] {
  return paths.flatMap((path) => (path ? [path, relative('.', path)] : []));
}

export function* namesOfTasks(tasks: readonly { id: string; suite?: string | null; file?: string }[]): Names {
  for (const { id, suite, file } of tasks) {
    yield* [id, suite];
    // The redactor recognises a path of ordinary characters by itself, by checking that it exists.
    if (file && /[^\w./-]/.test(file)) yield* namesOfPaths(file);
  }
}

/** The names of all the project's tasks, since an error may suggest one before there is a plan. */
export function* namesOfProjectTasks(query: Parameters<typeof listTasks>[0]): Names {
  try {
    yield* namesOfTasks(listTasks({ ...query, taskIds: undefined, suites: undefined }));
  } catch (error) {
    // The command meets the same error later, and reports it.
    if (!(error instanceof BenchError)) throw error;
  }
}

export function* namesOfPlan({ experiment, arms, tasks }: Plan): Names {
  yield* [experiment, ...arms, ...namesOfTasks(tasks)];
}

export function* namesOfRun({ run, runDir }: { run: RunRecord; runDir: string }): Names {
  const { run_id, experiment, arms, tasks } = run;
  yield* [run_id, experiment, ...arms.map(({ id }) => id), ...namesOfTasks(tasks), ...namesOfPaths(runDir)];
}

export function namesOfTrial({ trial_id, task_id, suite, arm }: TrialResult, trialDir: string): Names {
  return [trial_id, task_id, suite, arm, ...namesOfPaths(trialDir)];
}
