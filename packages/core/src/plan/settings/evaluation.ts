import type { PartialTask, WrittenTask } from '../../spec/schema/task.js';
import type { KeyPath } from '../../system/data/key-path.js';
import { suggest } from '../../system/text/suggest.js';
import type { Registry } from '../registry/registry.js';
import { parseAt, report, type Scope } from '../scope/scope.js';
import type { ResolvedEvaluation } from './resolved.js';

export function resolveEvaluation(scope: Scope, { evaluation = [] }: PartialTask): ResolvedEvaluation[] {
  const { evaluators } = scope.resolution.registry;
  if (evaluation.length > 0 && evaluation.every(({ weight, required }) => weight === 0 && !required)) {
    const fix = 'make one evaluator required, or give it a weight';
    report(scope, ['evaluation'], { message: 'decides nothing: none is required, and every weight is 0', fix });
  }
  return evaluation.map((entry, index) => {
    const evaluator = evaluators.get(entry.name);
    if (evaluator)
      return { ...entry, params: parseAt(scope, ['evaluation', index, 'params'], evaluator.params, entry.params) };
    const fix = suggest(entry.name, evaluators.keys());
    report(scope, ['evaluation', index, 'name'], { message: `"${entry.name}" is not a known evaluator`, fix });
    return entry;
  });
}

/** The paths beside a task that its evaluators use, as written. */
export function evaluatorFiles(
  { evaluation }: WrittenTask,
  { evaluators }: Registry,
): { key: KeyPath; written: string }[] {
  return (evaluation ?? []).flatMap(({ name, params }, index) => {
    const evaluator = evaluators.get(name);
    const parsed = evaluator?.files && evaluator.params.safeParse(params);
    const files = parsed?.success ? evaluator?.files?.(parsed.data) : undefined;
    return Object.entries(files ?? {}).flatMap(([param, written]) =>
      written ? [{ key: ['evaluation', index, 'params', param], written }] : [],
    );
  });
}
