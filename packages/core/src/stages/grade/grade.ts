import type { RunContext } from '../../host/run-context.js';
import { keysOf } from '../../spec/keys.js';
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

interface Grading {
  controls: Controls;
  /** Given for another trial's work. */
  source?: WorkSource;
  /** The verdicts on the follow-ups, which count with the task's own. */
  steps?: Pick<Grade, 'evaluations' | 'judging'>;
}

/** A trial passes when its evaluators do and its snapshot matches. */
export async function grade(
  trial: Trial,
  run: GradingRun,
  work: Work,
  { controls, source, steps = UNGRADED }: Grading,
): Promise<Grade> {
  const { evaluation, pass_score } = trial.task;
  const found = { ...UNGRADED };
  const models = openModelAccess(trial, run);
  try {
    const compare = await takeSnapshot(trial, run, work, source);
    const context = gradingContext(trial, work, models.access);
    const { evaluations, faults } = await runEvaluators(trial, context, { registry: run.registry, controls });
    found.evaluations = [...steps.evaluations, ...evaluations];
    if (evaluations.length < evaluation.length) throw new Error(faults.join('\n'));
    const evaluatorsPassed = passes(found.evaluations, pass_score);
    found.snapshot = (await compare?.(evaluatorsPassed)) ?? null;
    found.passed = evaluatorsPassed && found.snapshot?.status !== 'regressed' && found.snapshot?.status !== 'missing';
    found.score = weightedScore(found.evaluations);
  } catch (error) {
    found.error = { code: 'grader_failed', message: messageOf(error), ...(models.halts && { halts: true }) };
  }
  return { ...found, judging: sumOf(steps.judging, await models.close()) };
}

/** A sum with an unknown part is unknown. */
export function sumOf(one: Judging | null, other: Judging | null): Judging | null {
  if (!one || !other) return one ?? other;
  const [a, b] = [one.tokens, other.tokens];
  const tokens = a && b && { ...a };
  if (tokens && b) for (const bucket of keysOf(tokens)) tokens[bucket] += b[bucket];
  return { tokens, cost_usd: one.cost_usd === null || other.cost_usd === null ? null : one.cost_usd + other.cost_usd };
}
