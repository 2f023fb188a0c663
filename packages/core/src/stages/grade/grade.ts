import type { RunContext } from '../../host/run-context.js';
import type { Evaluation, TrialError } from '../../spec/stored/result.js';
import type { SnapshotRecord } from '../../spec/stored/snapshot.js';
import type { Judging } from '../../spec/stored/tokens.js';
import { messageOf } from '../../system/errors.js';
import type { Trial } from '../context/trial.js';
import { takeSnapshot, type WorkSource } from '../snapshot/compare.js';
import type { SnapshotPlaces } from '../snapshot/normalize.js';
import { gradingContext, type Work } from './context.js';
import type { Controls } from './controls.js';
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

export const UNGRADED: Grade = { passed: false, score: null, evaluations: [], snapshot: null, judging: null };

type GradingRun = Pick<RunContext, 'registry' | 'mockLlm' | 'pricing' | 'outbound'> & SnapshotPlaces;

/** A trial passes when its evaluators do and its snapshot matches. `source` is given for another trial's work. */
export async function grade(
  trial: Trial,
  run: GradingRun,
  work: Work,
  { controls, source }: { controls: Controls; source?: WorkSource },
): Promise<Grade> {
  const { evaluation, pass_score } = trial.task;
  const found = { ...UNGRADED };
  const models = openModelAccess(trial, run);
  try {
    const compare = await takeSnapshot(trial, run, work, source);
    const context = gradingContext(trial, work, models.access);
    const { evaluations, faults } = await runEvaluators(trial, context, { registry: run.registry, controls });
    found.evaluations = evaluations;
    if (evaluations.length < evaluation.length) throw new Error(faults.join('\n'));
    const evaluatorsPassed = passes(evaluations, pass_score);
    found.snapshot = (await compare?.(evaluatorsPassed)) ?? null;
    found.passed = evaluatorsPassed && found.snapshot?.status !== 'regressed' && found.snapshot?.status !== 'missing';
    found.score = weightedScore(evaluations);
  } catch (error) {
    found.error = { code: 'grader_failed', message: messageOf(error), ...(models.halts && { halts: true }) };
  }
  return { ...found, judging: await models.close() };
}
