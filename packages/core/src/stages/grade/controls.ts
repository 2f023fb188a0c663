import type { ResolvedEvaluation } from '../../plan/settings/resolved.js';
import type { GradingContext } from '../../spec/spi/evaluator.js';
/**
 * A control is a workspace that no agent touched: as it is given, or with the task's solution. Making one takes a
 * trial of its own, so the caller of `grade` provides them.
 */
export interface Controls {
  /** The part of an evaluator's context by which it uses the controls. */
  of(entry: ResolvedEvaluation): Pick<GradingContext, 'control' | 'solutionChanges'>;
  /**
   * Whether an evaluator that threw on the work gives a verdict on the solution, or else on the untouched workspace.
   * It is tried anew each time, since the machine may have broken during the run.
   * @param ranCommands if true, it must run a command on the control too: a linter with no file to check shows nothing
   */
  givesVerdict(entry: ResolvedEvaluation, ranCommands: boolean): Promise<boolean>;
}

export function countingCommands(context: GradingContext): { context: GradingContext; hasRun(): boolean } {
  let hasRun = false;
  const run: GradingContext['run'] = (command, options) => {
    hasRun = true;
    return context.run(command, options);
  };
  // A proxy, because a copy would call each getter.
  return {
    context: new Proxy(context, { get: (target, key) => (key === 'run' ? run : Reflect.get(target, key)) }),
    hasRun: () => hasRun,
  };
}
