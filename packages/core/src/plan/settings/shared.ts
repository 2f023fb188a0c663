import { mergedSharedSchema, sharedShape } from '../../spec/schema/shared.js';
import type { PartialTask, WrittenTask } from '../../spec/schema/task.js';
import type { KeyPath } from '../../system/data/key-path.js';
import { mergeKeys } from '../scope/merge.js';
import { isDamaged, parseAt, report, type Scope } from '../scope/scope.js';

/** Gives the task the `workspace`, `prepare`, `setup` and `evaluation` that result from the scope's layers. */
export function withDefaults(scope: Scope, written: WrittenTask): PartialTask {
  const { workspace, prepare, setup, evaluation, ...own } = written;
  const shared = parseAt(scope, [], mergedSharedSchema, mergeKeys(scope.layers, sharedShape)) ?? {};
  const require = (path: KeyPath, value: unknown): void => {
    if (value === undefined && !isDamaged(scope, path))
      report(scope, path, { message: 'is missing', fix: `add "${path.at(-1)}:" with a value` });
  };
  require(['evaluation'], shared.evaluation);
  if (shared.workspace?.git) require(['workspace', 'git', 'repo'], shared.workspace.git.repo);
  // The defaults may give a timeout or variables for just those tasks that have a command.
  if (prepare) require(['prepare', 'run'], shared.prepare?.run);
  return { ...own, ...shared };
}
