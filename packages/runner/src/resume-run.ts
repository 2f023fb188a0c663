import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprintOf } from '@bench/core/plan';
import {
  auditFileOf,
  finishedTrials,
  type Invocation,
  nameParts,
  type RunRecord,
  readEvents,
  readRows,
  readRunRecord,
  removeRelayed,
  setAside,
  trialDirOf,
  withAllTasks,
  writeReport,
  writeRunRecord,
} from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import type { Host } from '@bench/core/trial';
import { paidBy } from '@bench/report';
import { headedList, matchPlan, withCurrentTasks } from './match.js';
import { outlineInvocation, outlinePlan } from './outline.js';
import { type RunOptions, schedule } from './schedule.js';
import { recordSpending } from './spending.js';
import { isKeptOnResume, type Survey, surveyRun } from './survey.js';
import { pairOf } from './trials.js';

interface ResumeOptions extends RunOptions {
  /** Given when the trials run on this machine, to compare its harnesses' versions with the stored ones. */
  host?: Host;
  runDir: string;
  invocation: Invocation;
  /** Sets aside the results of changed tasks and runs them again. Without it, such a resume is refused. */
  rerunChanged?: boolean;
}

type ResumeRequest = Pick<ResumeOptions, 'plan' | 'context' | 'host' | 'runDir' | 'rerunChanged'>;

/**
 * What resuming a stored run would do. It writes nothing.
 * @throws BenchError when results of a changed task would mix with new ones
 */
export async function planResume(request: ResumeRequest) {
  const { context, runDir } = request;
  // Whether a run that stopped early is still decided shows again from its trials.
  const stored = withAllTasks(readRunRecord(runDir));
  const { tasks, warnings } = matchPlan(request.plan, stored);
  const plan = { ...request.plan, trials: stored.trials, tasks: [...tasks.values()] };
  const survey = await surveyRun(context, tasks, { run: stored, runDir, host: request.host });
  return {
    stored,
    tasks,
    plan,
    survey,
    warnings: [...warnings, ...survey.warnings, ...changeWarnings(survey, request)],
  };
}

/** Runs the trials of a stored run that are missing, cancelled or in error. The caller holds its lock. */
export async function resumeRun(options: ResumeOptions): Promise<void> {
  const { context, runDir, observers = [] } = options;
  const { stored, tasks, plan, survey, warnings } = await planResume(options);
  for (const warning of warnings) for (const observer of observers) observer.warning?.(warning);

  rmSync(join(runDir, 'summary.json'), { force: true });
  for (const key of survey.unfinished) {
    const task = tasks.get(pairOf(key));
    const trialDir = trialDirOf(runDir, key);
    // Its worker may still deliver it, with all that it spent.
    removeRelayed(trialDir);
    if (task && existsSync(trialDir)) await recordSpending(context, task, trialDir, readEvents(trialDir));
    setAside(runDir, key);
  }
  for (const key of survey.outdated) setAside(runDir, key);
  const run = await reopened(stored, { ...options, plan });
  await writeRunRecord(runDir, run);

  for (const { result, trialDir } of finishedTrials(runDir, run)) {
    if (!isKeptOnResume(result, trialDir)) continue;
    // An audit may have been filled in by hand since the report was written.
    if (existsSync(auditFileOf(trialDir))) await writeReport(trialDir, result);
    for (const observer of observers) observer.trialKept?.(result, trialDir);
  }
  const spentUsd = options.budgetUsd === undefined ? 0 : spentBy(runDir, run);
  await schedule({ ...options, plan }, { run, runDir, spentUsd, kept: survey.kept });
}

function changeWarnings({ changes, outdated }: Survey, { rerunChanged }: ResumeRequest): string[] {
  if (changes.size === 0) return [];
  const lines = [...changes].map(([pair, parts]) => `${pair}: ${nameParts(parts)}`);
  if (outdated.length === 0 || rerunChanged) {
    return [headedList('These have changed since the run began, and are run as they are now:', lines)];
  }
  throw new BenchError(
    [
      headedList('These have changed since the run began, so their old and new results cannot be mixed:', lines),
      'Undo the change, or add --rerun-changed to run their trials again.',
      'Where only the evaluation or its hidden files changed, bench regrade brings the finished trials up to date.',
    ].join('\n'),
  );
}

async function reopened(stored: RunRecord, { plan, context, invocation }: ResumeOptions): Promise<RunRecord> {
  const { arms } = outlinePlan(plan, context.redactor);
  const fingerprints = { ...stored.fingerprints };
  for (const task of plan.tasks) fingerprints[pairOf(task)] = await fingerprintOf(context, task);
  return {
    ...withCurrentTasks(stored, plan),
    finished_at: null,
    interrupted: false,
    halted: null,
    resumed_at: [...stored.resumed_at, new Date().toISOString()],
    invocation: outlineInvocation(invocation, context.redactor),
    arms: stored.arms.map((arm) => arms.find(({ id }) => id === arm.id) ?? arm),
    fingerprints,
  };
}

function spentBy(runDir: string, run: RunRecord): number {
  return paidBy(readRows(runDir, run)).reduce((sum, usage) => sum + (usage.cost_usd ?? 0), 0);
}
