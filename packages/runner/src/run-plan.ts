import { basename } from 'node:path';
import { fingerprintOf } from '@bench/core/plan';
import { FORMAT_VERSION, type Invocation, type RunRecord, writeRunRecord } from '@bench/core/records';
import { outlineInvocation, outlinePlan } from './outline.js';
import { type RunOptions, schedule } from './schedule.js';
import { pairOf } from './trials.js';

interface PlanOptions extends RunOptions {
  runDir: string;
  invocation: Invocation;
  /** As `run.json` has it. */
  judge?: string;
  /** For `--until-decided`: the seed of the tasks' order. */
  seed?: number;
}

/** Runs a plan's trials into an empty folder, whose name is the run's id. The caller holds its lock. */
export async function runPlan(options: PlanOptions): Promise<void> {
  const { plan, context, runDir, judge, seed } = options;
  const run: RunRecord = {
    format_version: FORMAT_VERSION,
    run_id: basename(runDir),
    started_at: new Date().toISOString(),
    finished_at: null,
    interrupted: false,
    halted: null,
    resumed_at: [],
    invocation: outlineInvocation(options.invocation, context.redactor),
    mock: Boolean(context.mockLlm),
    replay_of: context.replay?.runId,
    ...outlinePlan(plan, context.redactor),
    until_decided: seed === undefined ? undefined : { seed, left_out: [] },
    judge,
    fingerprints: {},
  };
  for (const task of plan.tasks) run.fingerprints[pairOf(task)] = await fingerprintOf(context, task);
  await writeRunRecord(runDir, run);
  await schedule(options, { run, runDir, spentUsd: 0, kept: new Map() });
}
