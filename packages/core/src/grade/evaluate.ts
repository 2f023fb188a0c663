import { z } from 'zod';
import { messageOf } from '../errors.js';
import type { Evaluation } from '../records/result.js';
import { evaluatorOf } from '../registry/registry.js';
import type { ResolvedEvaluation } from '../resolve/resolved.js';
import type { GradingContext } from '../spi/evaluator.js';
import type { Trial } from '../trial/trial.js';
import { holds } from './score.js';

const verdictSchema = z.object({
  passed: z.boolean(),
  score: z.number().min(0).max(1).optional(),
  details: z.string(),
});

/**
 * Those that only read go first and together, so that they see the workspace as the agent left it.
 * @returns the verdicts in the task's order, and a fault for each evaluator that broke
 */
export async function runEvaluators(
  trial: Trial,
  context: GradingContext,
): Promise<{ evaluations: Evaluation[]; faults: string[] }> {
  const { evaluation } = trial.task;
  const done = new Map<ResolvedEvaluation, Evaluation>();
  const faults: string[] = [];
  const evaluate = async (entry: ResolvedEvaluation): Promise<void> => {
    const { name, weight, required, threshold } = entry;
    try {
      const verdict = await evaluatorOf(trial.host.registry, entry).evaluate(context, entry.params);
      const { passed, score = Number(passed), details } = verdictSchema.parse(verdict);
      done.set(entry, {
        name,
        passed: holds({ passed, score }, threshold),
        score,
        details: trial.host.redactor.text(details),
        weight,
        required,
        ...(threshold !== undefined && { threshold }),
      });
    } catch (error) {
      faults.push(
        `the ${name} evaluator broke: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      );
    }
  };

  const readers = evaluation.filter((entry) => evaluatorOf(trial.host.registry, entry).readOnly);
  await Promise.all(readers.map(evaluate));
  for (const entry of evaluation) if (!readers.includes(entry) && !trial.signal.aborted) await evaluate(entry);

  return { evaluations: evaluation.flatMap((entry) => done.get(entry) ?? []), faults };
}
