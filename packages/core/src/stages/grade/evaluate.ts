import { z } from 'zod';
import { evaluatorOf, type Registry } from '../../plan/registry/registry.js';
import type { ResolvedEvaluation } from '../../plan/settings/resolved.js';
import type { Evaluator, GradingContext, Verdict } from '../../spec/spi/evaluator.js';
import { type Evaluation, testsSchema } from '../../spec/stored/result.js';
import { BrokenGraderError, isDiskFull, messageOf } from '../../system/errors.js';
import type { Trial } from '../context/trial.js';
import type { SharedContext } from './context.js';
import { type Controls, countingCommands } from './controls.js';
import { meetsThreshold } from './score.js';

const verdictSchema = z.object({
  passed: z.boolean(),
  score: z.number().min(0).max(1).optional(),
  details: z.string(),
  tests: testsSchema.optional(),
  doubt: z.string().optional(),
});

/** One evaluator's result: an evaluation, or why the evaluator broke. */
export type Evaluated =
  | { evaluation: Evaluation; doubt?: string; fault?: undefined }
  | { evaluation?: undefined; doubt?: undefined; fault: string };

/**
 * Runs the evaluators. Read-only ones go first, in parallel, so that they see the workspace as the agent left it.
 * @returns the verdicts in the task's order, and a fault for each evaluator that broke
 */
export async function runEvaluators(
  trial: Trial,
  shared: SharedContext,
  { registry, controls }: { registry: Registry; controls: Controls },
): Promise<{ evaluations: Evaluation[]; faults: string[] }> {
  const { evaluation } = trial.task;
  const done = new Map<ResolvedEvaluation, Evaluated>();
  const evaluate = async (entry: ResolvedEvaluation): Promise<void> => {
    const context = { ...shared, ...controls.of(entry) };
    const verdict = () => verdictOnAgent(evaluatorOf(registry, entry), entry, context, controls);
    done.set(entry, await recordVerdict(trial, entry, verdict));
  };

  const readers = evaluation.filter((entry) => evaluatorOf(registry, entry).readOnly);
  await Promise.all(readers.map(evaluate));
  for (const entry of evaluation) if (!readers.includes(entry) && !trial.signal.aborted) await evaluate(entry);

  const all = evaluation.flatMap((entry) => done.get(entry) ?? []);
  return { evaluations: all.flatMap((one) => one.evaluation ?? []), faults: all.flatMap((one) => one.fault ?? []) };
}

/** Runs an evaluator. If it throws on the agent's work but not on a control, the work is at fault and fails. */
async function verdictOnAgent(
  evaluator: Evaluator,
  entry: ResolvedEvaluation,
  plain: GradingContext,
  controls: Controls,
): Promise<Verdict> {
  const { context, hasRun } = countingCommands(plain);
  const mayBeTheWork = (error: unknown): boolean =>
    !(evaluator.model || error instanceof BrokenGraderError || plain.signal.aborted || isDiskFull(messageOf(error)));
  try {
    return await evaluator.evaluate(context, entry.params);
  } catch (error) {
    if (!mayBeTheWork(error) || !(await controls.givesVerdict(entry, hasRun()))) throw error;
  }
  // Try once more, since a transient fault is not the work's fault either.
  try {
    return await evaluator.evaluate(context, entry.params);
  } catch (error) {
    if (!mayBeTheWork(error)) throw error;
    return { passed: false, details: `the work keeps it from giving a verdict: ${messageOf(error)}` };
  }
}

/** Checks what an evaluator returns, and redacts it. It never throws. */
export async function recordVerdict(
  { redactor }: Trial,
  entry: ResolvedEvaluation,
  evaluate: () => Promise<Verdict>,
): Promise<Evaluated> {
  const { name, weight, required, threshold } = entry;
  const redacted = (text: string): string => redactor.text(text);
  try {
    const { passed, score = Number(passed), details, tests, doubt } = verdictSchema.parse(await evaluate());
    const evaluation: Evaluation = {
      name,
      passed: meetsThreshold({ passed, score }, threshold),
      score,
      details: redacted(details),
      ...(tests && {
        tests: {
          passed: tests.passed,
          failed: tests.failed.map(redacted),
          skipped: tests.skipped.map(redacted),
          missing: tests.missing.map(redacted),
        },
      }),
      weight,
      required,
      ...(threshold !== undefined && { threshold }),
    };
    return { evaluation, doubt: doubt && redacted(doubt) };
  } catch (error) {
    return {
      fault: `the ${name} evaluator broke: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    };
  }
}
