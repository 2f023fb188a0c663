import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../../host/host.js';
import type { ResolvedFollowUp, ResolvedTask } from '../../plan/settings/resolved.js';
import type { Evaluation } from '../../spec/stored/result.js';
import type { Trial } from '../../stages/context/trial.js';
import type { Work } from '../../stages/grade/context.js';
import { type Grade, grade } from '../../stages/grade/grade.js';
import { recordChanges } from '../../stages/workspace/changes.js';
import { withStandIns } from '../../system/files/stand-ins.js';
import { controlsFor } from '../controls/controls.js';

/** What the agent has done until now, besides its changes to the files. */
export type WorkSoFar = Pick<Work, 'answer' | 'unredacted' | 'skills'>;

/** The task as one follow-up grades it. The solution and the snapshot are of the end, so it has neither. */
function taskAt(task: ResolvedTask, steps: readonly ResolvedFollowUp[]): ResolvedTask {
  const { solution, solution_run, solution_at, solution_answer, snapshot, ...rest } = task;
  const follow_ups = steps.map(({ prompt }) => ({ prompt, evaluation: [] }));
  return { ...rest, follow_ups, evaluation: steps.at(-1)?.evaluation ?? [] };
}

/**
 * Grades the work with the evaluators of follow-up `number`, on copies that are gone afterwards. The agent must be
 * paused or have ended.
 */
export async function gradeStep(
  first: Trial,
  host: Host,
  number: number,
  work: WorkSoFar & Pick<Work, 'baseline'>,
): Promise<Grade> {
  const { task, folders, server, replay } = first;
  const place = join('follow-ups', String(number));
  const trial: Trial = {
    ...first,
    task: taskAt(task, task.follow_ups?.slice(0, number) ?? []),
    dir: join(first.dir, place),
    replay: replay && { ...replay, dir: join(replay.dir, place) },
  };
  mkdirSync(trial.dir, { recursive: true });
  const { found } = await recordChanges(work.baseline, folders, join(trial.dir, 'changes.patch'), trial.redactor);
  // A server's files cannot be swapped while it runs.
  const state = folders.store && !server ? [folders.store] : [];
  const verdict = await withStandIns([folders.workspace, folders.home, folders.temp, ...state], () =>
    grade(trial, host, { ...work, ...found, eventsDir: first.dir }, { controls: controlsFor(host, trial) }),
  );
  return { ...verdict, evaluations: verdict.evaluations.map((evaluation) => ofStep(evaluation, number)) };
}

/** The verdicts on a follow-up that was never sent. */
export function unreached({ evaluation }: ResolvedFollowUp, number: number): Evaluation[] {
  const failed = { passed: false, score: 0, details: 'the conversation ended before it' };
  return evaluation.map(({ name, weight, required }) => ofStep({ name, ...failed, weight, required }, number));
}

function ofStep(evaluation: Evaluation, number: number): Evaluation {
  return { ...evaluation, follow_up: number, details: `follow-up ${number}: ${evaluation.details}` };
}
