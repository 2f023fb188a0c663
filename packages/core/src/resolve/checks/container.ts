import type { KeyPath } from '../../load/key-path.js';
import { containerOf } from '../sandbox.js';
import { report } from '../scope.js';
import type { Check } from './check.js';

/** What needs a container has one: its paths are emptied and written to, which must never happen to this machine's. */
export const checkContainer: Check = (scope, { task, harness, optionsSound }) => {
  const keys = task.evaluation.flatMap(({ name, params }, index): KeyPath[] => {
    const paths = params === undefined ? {} : scope.resolution.registry.evaluators.get(name)?.containerPaths?.(params);
    return Object.entries(paths ?? {}).flatMap(([param, path]) =>
      path ? [['evaluation', index, 'params', param]] : [],
    );
  });
  if (task.solution_at) keys.push(['solution_at']);
  for (const key of task.sandbox.name === 'container' ? [] : keys) {
    const message = `is a path in a container, and the sandbox is "${task.sandbox.name}"`;
    report(scope, key, { message, fix: 'write sandbox: {container: IMAGE}' });
  }
  if (task.solution_at && !(task.solution && task.solution_run)) {
    report(scope, ['solution_at'], { message: 'needs solution and solution_run', fix: 'add them, or remove it' });
  }
  const container = containerOf(task.sandbox);
  if (container?.root === true && optionsSound && harness.program(task.agent, task.dir)?.unprivileged) {
    report(scope, ['sandbox', 'root'], {
      kind: 'contract',
      message: `the agent of "${harness.name}" does not run as root`,
      fix: 'set sandbox.root to graders; the agent can then write only where an ordinary user can',
    });
  }
  if (container?.from_image && (task.workspace.template || task.workspace.git)) {
    const message = 'cannot stand beside workspace.template or workspace.git';
    report(scope, ['sandbox', 'from_image'], { message, fix: 'keep one source of starting files' });
  }
};
