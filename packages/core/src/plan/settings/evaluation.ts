import type { PartialTask, WrittenTask } from '../../spec/schema/task.js';
import type { KeyPath } from '../../system/data/key-path.js';
import { suggest } from '../../system/text/suggest.js';
import type { Registry } from '../registry/registry.js';
import { parseAt, report, type Scope } from '../scope/scope.js';
import type { ResolvedEvaluation } from './resolved.js';

/** A task as it is written or resolved. */
interface Graded<Entry> {
  evaluation?: readonly Entry[] | null;
  follow_ups?: readonly (string | { evaluation?: readonly Entry[] })[];
}

/** The task's own evaluators and those of its follow-ups, each with its key in the task's file. */
export function evaluationsOf<Entry>({ evaluation, follow_ups = [] }: Graded<Entry>): (Entry & { key: KeyPath })[] {
  const at = (base: KeyPath, entries: Graded<Entry>['evaluation']): (Entry & { key: KeyPath })[] =>
    (entries ?? []).map((entry, index) => ({ ...entry, key: [...base, 'evaluation', index] }));
  return [
    ...at([], evaluation),
    ...follow_ups.flatMap((step, index) =>
      typeof step === 'string' ? [] : at(['follow_ups', index], step.evaluation),
    ),
  ];
}

export function resolveEvaluation(scope: Scope, task: PartialTask): ResolvedEvaluation[] {
  const all = evaluationsOf(task);
  if (all.length > 0 && all.every(({ weight, required }) => weight === 0 && !required)) {
    const fix = 'make one evaluator required, or give it a weight';
    report(scope, ['evaluation'], { message: 'decides nothing: none is required, and every weight is 0', fix });
  }
  return resolveEvaluators(scope, ['evaluation'], task.evaluation);
}

export function resolveEvaluators(
  scope: Scope,
  key: KeyPath,
  entries: PartialTask['evaluation'] = [],
): ResolvedEvaluation[] {
  const { evaluators } = scope.resolution.registry;
  return entries.map((entry, index) => {
    const evaluator = evaluators.get(entry.name);
    if (evaluator)
      return { ...entry, params: parseAt(scope, [...key, index, 'params'], evaluator.params, entry.params) };
    const fix = suggest(entry.name, evaluators.keys());
    report(scope, [...key, index, 'name'], { message: `"${entry.name}" is not a known evaluator`, fix });
    return entry;
  });
}

/** The paths beside a task that its evaluators use, as written. */
export function evaluatorFiles(task: WrittenTask, { evaluators }: Registry): { key: KeyPath; written: string }[] {
  return evaluationsOf(task).flatMap(({ name, params, key }) => {
    const evaluator = evaluators.get(name);
    const parsed = evaluator?.files && evaluator.params.safeParse(params);
    const files = parsed?.success ? evaluator?.files?.(parsed.data) : undefined;
    return Object.entries(files ?? {}).flatMap(([param, written]) =>
      written ? [{ key: [...key, 'params', param], written }] : [],
    );
  });
}
