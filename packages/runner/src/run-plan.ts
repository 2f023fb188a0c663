import { basename } from 'node:path';
import { FORMAT_VERSION, fingerprintOf, type Invocation, type RunRecord, writeRun } from '@bench/core/internal';
import { outlineInvocation, outlinePlan } from './outline.js';
import { type RunOptions, schedule } from './schedule.js';
import { pairOf } from './trials.js';

/** Runs a plan's trials into an empty folder, whose name is the run's id. The caller holds its lock. */
export async function runPlan(options: RunOptions & { runDir: string; invocation: Invocation }): Promise<void> {
  const { plan, host, runDir } = options;
  const run: RunRecord = {
    format_version: FORMAT_VERSION,
    run_id: basename(runDir),
    started_at: new Date().toISOString(),
    finished_at: null,
    interrupted: false,
    halted: null,
    resumed_at: [],
    invocation: outlineInvocation(options.invocation, host.redactor),
    mock: Boolean(host.mockLlm),
    ...outlinePlan(plan, host.redactor),
    fingerprints: {},
  };
  for (const task of plan.tasks) run.fingerprints[pairOf(task)] = await fingerprintOf(host, task);
  await writeRun(runDir, run);
  await schedule(options, { run, runDir, spentUsd: 0, isDone: () => false });
}
