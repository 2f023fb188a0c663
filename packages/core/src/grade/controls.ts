// A control is a workspace that no agent touched: as it is given, or with the task's solution.
import { BrokenGraderError, messageOf } from '../errors.js';
import { fixedUrl } from '../product/address.js';
import { evaluatorOf } from '../registry/registry.js';
import type { ResolvedEvaluation } from '../resolve/resolved.js';
import type { ControlSide, GradingContext } from '../spi/evaluator.js';
import type { Trial } from '../trial/trial.js';
import type { SharedContext } from './context.js';
import { findOnce } from './control-cache.js';
import { solutionOf, withStagedWork } from './stage-work.js';

/** A server at a fixed address is in use by the trial, and what a control did to it would change the verdict. */
function canHaveControls({ host, task }: Trial): boolean {
  return !task.server || fixedUrl(task.server, host.server ?? {}) === undefined;
}

const hasSolvedFiles = ({ task }: Trial): boolean => Boolean(task.solution || task.solution_run);

/** Gives one evaluator its controls. */
export function withControls(trial: Trial, entry: ResolvedEvaluation, shared: SharedContext): GradingContext {
  const has = (side: ControlSide): boolean => canHaveControls(trial) && (side === 'untouched' || hasSolvedFiles(trial));
  const index = trial.task.evaluation.indexOf(entry);
  return {
    ...shared,
    control: async (side, find, accept) =>
      has(side) ? findOnce(trial, `${index}-${side}`, () => onControl(trial, side, entry, find), accept) : undefined,
    solutionChanges: async () =>
      has('solution')
        ? findOnce(trial, 'changes', () =>
            onControl(trial, 'solution', undefined, (control) => control.solutionChanges()),
          )
        : [],
  };
}

/**
 * Whether an evaluator that gave no verdict on the work gives one on the solution, or else on the untouched workspace.
 * It is tried anew each time, since the machine may have broken during the run.
 * @param ranCommands it then has to run one on the control too: a linter that finds no file to check shows nothing
 */
export async function worksOnControl(trial: Trial, entry: ResolvedEvaluation, ranCommands: boolean): Promise<boolean> {
  if (!canHaveControls(trial)) return false;
  const side = solutionOf(trial.task) ? 'solution' : 'untouched';
  try {
    return await onControl(trial, side, entry, async (control) => {
      const { context, hasRun } = countingCommands(control);
      await evaluatorOf(trial.host.registry, entry).evaluate(context, entry.params);
      return hasRun() || !ranCommands;
    });
  } catch {
    return false;
  }
}

export function countingCommands(context: GradingContext): { context: GradingContext; hasRun(): boolean } {
  let hasRun = false;
  const run: GradingContext['run'] = (command, options) => {
    hasRun = true;
    return context.run(command, options);
  };
  // Not a copy, which would read each property.
  return {
    context: new Proxy(context, { get: (target, key) => (key === 'run' ? run : Reflect.get(target, key)) }),
    hasRun: () => hasRun,
  };
}

async function onControl<Result>(
  { host, task, signal }: Trial,
  side: ControlSide,
  entry: ResolvedEvaluation | undefined,
  use: (control: GradingContext) => Promise<Result>,
): Promise<Result> {
  const work = (side === 'solution' && solutionOf(task)) || {};
  try {
    return await withStagedWork(host, task, { work, signal }, async (_trial, shared) => {
      const control: GradingContext = {
        ...shared,
        control: async () => undefined,
        solutionChanges: async () => shared.changes.map(({ path }) => path),
      };
      // An earlier evaluator may install or build what this one needs.
      const isWriter = (other: ResolvedEvaluation): boolean => {
        const { readOnly, model } = evaluatorOf(host.registry, other);
        return !readOnly && !model;
      };
      const earlier = entry && isWriter(entry) ? task.evaluation.slice(0, task.evaluation.indexOf(entry)) : [];
      for (const other of earlier.filter(isWriter)) {
        await Promise.allSettled([(async () => evaluatorOf(host.registry, other).evaluate(control, other.params))()]);
      }
      return use(control);
    });
  } catch (cause) {
    const place = side === 'solution' ? 'the solution' : 'the untouched workspace';
    throw new BrokenGraderError(`it could not be tried on ${place}: ${messageOf(cause)}`, { cause });
  }
}
