import { z } from 'zod';
import { BrokenGraderError, messageOf } from '../errors.js';
import { type Evaluation, testsSchema } from '../records/result.js';
import { evaluatorOf } from '../registry/registry.js';
import type { ResolvedEvaluation } from '../resolve/resolved.js';
import type { GradingContext, Verdict } from '../spi/evaluator.js';
import { isDiskFull } from '../trial/full-disk.js';
import type { Trial } from '../trial/trial.js';
import type { SharedContext } from './context.js';
import { countingCommands, withControls, worksOnControl } from './controls.js';
import { holds } from './score.js';

const verdictSchema = z.object({
  passed: z.boolean(),
  score: z.number().min(0).max(1).optional(),
  details: z.string(),
  tests: testsSchema.optional(),
  doubt: z.string().optional(),
});

/** What one evaluator made of some work: an evaluation, or why it broke. */
export type Evaluated =
  | { evaluation: Evaluation; doubt?: string; fault?: undefined }
  | { evaluation?: undefined; doubt?: undefined; fault: string };

/**
 * Those that only read go first and together, so that they see the workspace as the agent left it.
 * @returns the verdicts in the task's order, and a fault for each evaluator that broke
 */
export async function runEvaluators(
  trial: Trial,
  shared: SharedContext,
): Promise<{ evaluations: Evaluation[]; faults: string[] }> {
  const { evaluation } = trial.task;
  const done = new Map<ResolvedEvaluation, Evaluated>();
  const evaluate = async (entry: ResolvedEvaluation): Promise<void> => {
    done.set(
      entry,
      await recorded(trial, entry, () => verdictOnAgent(trial, entry, withControls(trial, entry, shared))),
    );
  };

  const readers = evaluation.filter((entry) => evaluatorOf(trial.host.registry, entry).readOnly);
  await Promise.all(readers.map(evaluate));
  for (const entry of evaluation) if (!readers.includes(entry) && !trial.signal.aborted) await evaluate(entry);

  const all = evaluation.flatMap((entry) => done.get(entry) ?? []);
  return { evaluations: all.flatMap((one) => one.evaluation ?? []), faults: all.flatMap((one) => one.fault ?? []) };
}

/** For work that no agent did, where there is nobody else to blame for a fault. */
export function runEvaluator(trial: Trial, entry: ResolvedEvaluation, context: GradingContext): Promise<Evaluated> {
  return recorded(trial, entry, async () => evaluatorOf(trial.host.registry, entry).evaluate(context, entry.params));
}

/** An evaluator that gives no verdict on the agent's work, and gives one on a control, was broken by that work. */
async function verdictOnAgent(trial: Trial, entry: ResolvedEvaluation, plain: GradingContext): Promise<Verdict> {
  const evaluator = evaluatorOf(trial.host.registry, entry);
  const { context, hasRun } = countingCommands(plain);
  const mayBeTheWork = (error: unknown): boolean =>
    !(evaluator.model || error instanceof BrokenGraderError || trial.signal.aborted || isDiskFull(messageOf(error)));
  try {
    return await evaluator.evaluate(context, entry.params);
  } catch (error) {
    if (!mayBeTheWork(error) || !(await worksOnControl(trial, entry, hasRun()))) throw error;
  }
  // Once more, since a fault that has passed meanwhile was not the work's either.
  try {
    return await evaluator.evaluate(context, entry.params);
  } catch (error) {
    if (!mayBeTheWork(error)) throw error;
    return { passed: false, details: `the work keeps it from giving a verdict: ${messageOf(error)}` };
  }
}

async function recorded(
  { host }: Trial,
  entry: ResolvedEvaluation,
  evaluate: () => Promise<Verdict>,
): Promise<Evaluated> {
  const { name, weight, required, threshold } = entry;
  const redacted = (text: string): string => host.redactor.text(text);
  try {
    const { passed, score = Number(passed), details, tests, doubt } = verdictSchema.parse(await evaluate());
    const evaluation: Evaluation = {
      name,
      passed: holds({ passed, score }, threshold),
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
