import { mergedVariationSchema, variationShape } from '../../spec/schema/layer.js';
import { type Mapping, valueAt } from '../../system/data/key-path.js';
import { Filler } from '../dataset/filler.js';
import { referencesIn } from '../dataset/references.js';
import { mergeKeys, originsOf, setterOf } from '../scope/merge.js';
import { parseAt, report, type Scope } from '../scope/scope.js';
import { resolveArmFiles } from './arm-files.js';
import { resolveArmPrompt } from './arm-prompt.js';
import type { ResolvedTask } from './resolved.js';

/**
 * What an arm changes in the task's files and prompt. It is kept apart from the task's own, so that arms still pair.
 * @param scope has only the layers above the task
 * @param row the fields of the dataset's row that the task was made from
 */
export function resolveVariation(
  scope: Scope,
  task: Parameters<typeof resolveArmFiles>[1] & Pick<ResolvedTask, 'prompt'>,
  row: Mapping | undefined,
): Pick<ResolvedTask, 'prompt' | 'arm_prompt' | 'arm_files' | 'origins'> {
  const merged = mergeKeys(scope.layers, variationShape);
  if (Object.keys(merged).length === 0) return { prompt: task.prompt, origins: {} };
  const { prompt, workspace } = parseAt(scope, [], mergedVariationSchema, merged) ?? {};
  const filler = row && new Filler(scope, row);
  for (const { path } of filler ? [] : referencesIn(merged, []))
    report(scope, path, { message: 'uses {{row.FIELD}} for a task with no dataset', fix: 'take it out' });
  for (const path of Object.keys(task.workspace.files ?? {})) {
    const key = ['workspace', 'files', path];
    if (valueAt(setterOf(scope.layers, key)?.values, key) === null)
      report(scope, key, { message: "cannot unset a file of the task's own", fix: 'list it in workspace.remove' });
  }
  return {
    ...resolveArmPrompt(scope, task.prompt, prompt, filler),
    arm_files: resolveArmFiles(scope, task, workspace, filler),
    origins: originsOf(scope.layers, merged),
  };
}
