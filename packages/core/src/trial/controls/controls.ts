import type { Host } from '../../host/host.js';
import { fixedUrl } from '../../host/servers/address.js';
import { evaluatorOf } from '../../plan/registry/registry.js';
import type { ResolvedEvaluation } from '../../plan/settings/resolved.js';
import type { ControlSide, GradingContext } from '../../spec/spi/evaluator.js';
import type { Trial } from '../../stages/context/trial.js';
import { type Controls, countingCommands } from '../../stages/grade/controls.js';
import { BrokenGraderError, messageOf } from '../../system/errors.js';
import { findOnce } from './cache.js';
import { solutionOf, withStagedWork } from './staged-work.js';

/** The controls for grading one trial. */
export function controlsFor(host: Host, trial: Trial): Controls {
  const { task } = trial;
  // A server at a fixed address is in use by the trial, and what a control did to it would change the verdict.
  const canHave = !task.server || fixedUrl(task.server, host.server ?? {}) === undefined;
  const has = (side: ControlSide): boolean =>
    canHave && (side === 'untouched' || Boolean(task.solution || task.solution_run));
  return {
    of: (entry) => ({
      async control(side, find, accept) {
        const name = `${task.evaluation.indexOf(entry)}-${side}`;
        return has(side)
          ? findOnce(host, trial, name, () => onControl(host, trial, side, entry, find), accept)
          : undefined;
      },
      async solutionChanges() {
        const find = () => onControl(host, trial, 'solution', undefined, (control) => control.solutionChanges());
        return has('solution') ? findOnce(host, trial, 'changes', find) : [];
      },
    }),
    async givesVerdict(entry, ranCommands) {
      if (!canHave) return false;
      return onControl(host, trial, solutionOf(task) ? 'solution' : 'untouched', entry, async (control) => {
        const { context, hasRun } = countingCommands(control);
        await evaluatorOf(host.registry, entry).evaluate(context, entry.params);
        return hasRun() || !ranCommands;
      }).catch(() => false);
    },
  };
}

async function onControl<Result>(
  host: Host,
  { task, signal }: Trial,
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
