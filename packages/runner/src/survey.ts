import { existsSync } from 'node:fs';
import { fingerprintOf, harnessOf, type ResolvedTask } from '@bench/core/plan';
import {
  auditFileOf,
  changedParts,
  GRADING_PARTS,
  isFinished,
  type RunRecord,
  readJudged,
  readResult,
  standingOf,
  type TrialKey,
  type TrialResult,
  trialDirOf,
  trialKeysOf,
} from '@bench/core/records';
import { messageOf } from '@bench/core/system';
import type { Host, RunContext } from '@bench/core/trial';
import { pairOf } from './trials.js';

/** How a stored run compares with the current definitions of its tasks. */
export interface Survey {
  /** The `trial_id` of each result that stays, by `TASK/ARM/N`. */
  kept: Map<string, string>;
  /** Trials that began, but have no readable result. */
  unfinished: TrialKey[];
  /** Results that would be kept, but whose task has changed since they ran. */
  outdated: TrialKey[];
  /** The parts of the fingerprint that have changed, by `TASK/ARM`. */
  changes: Map<string, Set<string>>;
  warnings: Set<string>;
}

/** Whether a resumed run keeps a result. It keeps any that a person has given a verdict, even `invalid`. */
export function isKeptOnResume(result: TrialResult, trialDir: string): boolean {
  const standing = standingOf(readJudged(trialDir, result));
  return standing !== 'error' && standing !== 'cancelled';
}

/** Compares each trial of a stored run with its current task. It writes nothing. */
export async function surveyRun(
  context: RunContext,
  tasks: ReadonlyMap<string, ResolvedTask>,
  { run, runDir, host }: { run: RunRecord; runDir: string; host?: Host },
): Promise<Survey> {
  const survey: Survey = { kept: new Map(), unfinished: [], outdated: [], changes: new Map(), warnings: new Set() };
  for (const key of trialKeysOf(run)) {
    const trialDir = trialDirOf(runDir, key);
    const result = readableResult(trialDir, survey.warnings);
    if (!result && existsSync(trialDir)) survey.unfinished.push(key);
    const pair = pairOf(key);
    const task = tasks.get(pair);
    if (!task) continue;

    const isKept = result && isKeptOnResume(result, trialDir);
    const before = isKept ? result.provenance.fingerprint : (run.fingerprints[pair] ?? {});
    // Release 1 stored timed-out trials ungraded. A change to the evaluators does not outdate such a result.
    const isUngraded = result?.outcome === 'timeout' && result.score === null;
    const matters = (part: string) => !isUngraded || !GRADING_PARTS.includes(part);
    const parts = changedParts(before, await fingerprintOf(context, task)).filter(matters);
    if (parts.length > 0) survey.changes.set(pair, new Set([...(survey.changes.get(pair) ?? []), ...parts]));
    if ((!isKept || parts.length > 0) && existsSync(auditFileOf(trialDir))) {
      survey.warnings.add(`${pair}/${key.trial} is run again, and its audit stays with the earlier attempt.`);
    }
    if (isKept && parts.length > 0) survey.outdated.push(key);
    else if (isKept) {
      survey.kept.set(`${pair}/${key.trial}`, result.trial_id);
      if (host) await compareVersions(host, task, result, survey.warnings);
    }
  }
  return survey;
}

function readableResult(trialDir: string, warnings: Set<string>): TrialResult | undefined {
  try {
    return isFinished(trialDir) ? readResult(trialDir) : undefined;
  } catch (error) {
    warnings.add(`A trial counts as unfinished, since ${messageOf(error)}`);
    return undefined;
  }
}

/** The version of a task's harness on this machine. Null when it tells none. */
export async function installedVersion(host: Host, task: ResolvedTask): Promise<string | null> {
  const program = harnessOf(host.registry, task).program(task.agent, task.dir);
  const installation = program && (await host.installation(program));
  return (installation?.found && installation.version) || null;
}

async function compareVersions(host: Host, task: ResolvedTask, result: TrialResult, warnings: Set<string>) {
  const version = await installedVersion(host, task);
  const { harness, harness_version } = result.provenance;
  if (!version || version === harness_version) return;
  warnings.add(`Finished trials ran on ${harness} ${harness_version}, and the rest will run on ${version}`);
}
