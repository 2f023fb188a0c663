import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  finishedTrials,
  readRows,
  readRunRecord,
  type TrialResult,
  withAllTasks,
  writeRunRecord,
} from '@bench/core/records';
import { type Host, isRegradable, type Regrading, regradeTrial, removeLeftovers } from '@bench/core/trial';
import { matchPlan, withCurrentTasks } from './match.js';
import { runPool } from './pool.js';
import type { RunOptions } from './schedule.js';
import { pairOf } from './trials.js';

/** Called for each finished trial. `regrading` is undefined for a trial that never reached the evaluators. */
type RegradeObserver = (before: TrialResult, regrading: Regrading | undefined, trialDir: string) => void;

/** Grades a run's finished trials again. The caller holds its lock. */
export async function regradeRun(
  options: Pick<RunOptions, 'plan' | 'concurrency' | 'signal'> & {
    host: Host;
    runDir: string;
    observer: RegradeObserver;
  },
): Promise<void> {
  const { plan, host, runDir, observer } = options;
  const run = withCurrentTasks(readRunRecord(runDir), plan);
  const { tasks } = matchPlan(plan, withAllTasks(run));
  // Throws for an unreadable audit before anything in the run's folder is changed.
  readRows(runDir, run);
  await removeLeftovers(host.workspacesDir);
  rmSync(join(runDir, 'summary.json'), { force: true });
  await writeRunRecord(runDir, run);
  const pool = { size: options.concurrency, signal: options.signal };
  await runPool(finishedTrials(runDir, withAllTasks(run)), pool, async ({ result, trialDir }, signal) => {
    if (!isRegradable(result)) return observer(result, undefined, trialDir);
    const task = tasks.get(pairOf(result));
    const regrading = task
      ? await regradeTrial(host, task, { result, trialDir, signal })
      : { left: 'its task or arm no longer exists' };
    observer(result, regrading, trialDir);
  });
}
