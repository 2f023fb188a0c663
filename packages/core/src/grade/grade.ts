import { z } from 'zod';
import { messageOf } from '../errors.js';
import type { Evaluation, TrialError } from '../records/result.js';
import { evaluatorOf } from '../registry/registry.js';
import type { ResolvedEvaluation } from '../resolve/resolved.js';
import type { Trial } from '../trial/trial.js';
import { gradingContext, type Work } from './context.js';
import { passes, weightedScore } from './score.js';

const verdictSchema = z.object({
  passed: z.boolean(),
  score: z.number().min(0).max(1).optional(),
  details: z.string(),
});

export interface Grade {
  passed: boolean;
  score: number | null;
  evaluations: Evaluation[];
  /** Set when an evaluator broke; there is no verdict then. */
  error?: TrialError;
}

/** Those that only read go first and together, so that they see the workspace as the agent left it. */
export async function grade(trial: Trial, work: Work): Promise<Grade> {
  const { evaluation, pass_score } = trial.task;
  const context = gradingContext(trial, work);
  const done = new Map<ResolvedEvaluation, Evaluation>();
  const faults: string[] = [];
  const evaluate = async (entry: ResolvedEvaluation): Promise<void> => {
    const { name, weight, required } = entry;
    try {
      const verdict = await evaluatorOf(trial.host.registry, entry).evaluate(context, entry.params);
      const { passed, score = Number(passed), details } = verdictSchema.parse(verdict);
      done.set(entry, { name, passed, score, details: trial.host.redactor.text(details), weight, required });
    } catch (error) {
      faults.push(
        `the ${name} evaluator broke: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      );
    }
  };

  const readers = evaluation.filter((entry) => evaluatorOf(trial.host.registry, entry).readOnly);
  await Promise.all(readers.map(evaluate));
  for (const entry of evaluation) if (!readers.includes(entry) && !trial.signal.aborted) await evaluate(entry);

  const evaluations = evaluation.flatMap((entry) => done.get(entry) ?? []);
  if (evaluations.length < evaluation.length) {
    return { passed: false, score: null, evaluations, error: { code: 'grader_failed', message: faults.join('\n') } };
  }
  return { passed: passes(evaluations, pass_score), score: weightedScore(evaluations), evaluations };
}
