import { messageOf } from '../errors.js';
import type { Judging } from '../records/judging.js';
import type { Evaluation, TrialError } from '../records/result.js';
import type { SnapshotRecord } from '../records/snapshot.js';
import { takeSnapshot, type WorkSource } from '../snapshot/compare.js';
import type { Trial } from '../trial/trial.js';
import { gradingContext, type Work } from './context.js';
import { runEvaluators } from './evaluate.js';
import { openModelAccess } from './model-access.js';
import { passes, weightedScore } from './score.js';

export interface Grade {
  passed: boolean;
  score: number | null;
  evaluations: Evaluation[];
  snapshot: SnapshotRecord | null;
  judging: Judging | null;
  /** Set when an evaluator or the snapshot broke; there is no verdict then. */
  error?: TrialError;
}

/** A trial passes when its evaluators do, and its snapshot holds. `source` is given for another trial's work. */
export async function grade(trial: Trial, work: Work, source?: WorkSource): Promise<Grade> {
  const { evaluation, pass_score } = trial.task;
  const found: Grade = { passed: false, score: null, evaluations: [], snapshot: null, judging: null };
  const models = openModelAccess(trial);
  try {
    const compare = await takeSnapshot(trial, work, source);
    const { evaluations, faults } = await runEvaluators(trial, gradingContext(trial, work, models.access));
    found.evaluations = evaluations;
    if (evaluations.length < evaluation.length) throw new Error(faults.join('\n'));
    const evaluatorsPassed = passes(evaluations, pass_score);
    found.snapshot = (await compare?.(evaluatorsPassed)) ?? null;
    found.passed = evaluatorsPassed && found.snapshot?.status !== 'regressed' && found.snapshot?.status !== 'missing';
    found.score = weightedScore(evaluations);
  } catch (error) {
    found.error = { code: 'grader_failed', message: messageOf(error) };
  }
  return { ...found, judging: await models.close() };
}
