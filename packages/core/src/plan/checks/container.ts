import { relative } from 'node:path';
import type { KeyPath } from '../../system/data/key-path.js';
import { isInside } from '../../system/files/paths.js';
import { pathsAfter, realPath } from '../scope/files.js';
import { report } from '../scope/scope.js';
import { evaluationsOf } from '../settings/evaluation.js';
import { checkNothingGivenAway } from '../settings/material.js';
import { containerOf } from '../settings/sandbox.js';
import type { Check } from './check.js';

/** Refuses container paths without a container: bench empties and writes them, which must never hit the host. */
export const checkContainer: Check = (scope, { task, harness, optionsValid }) => {
  const keys = evaluationsOf(task).flatMap(({ name, params, key }): KeyPath[] => {
    const paths = params === undefined ? {} : scope.resolution.registry.evaluators.get(name)?.containerPaths?.(params);
    return Object.entries(paths ?? {}).flatMap(([param, path]) => (path ? [[...key, 'params', param]] : []));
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
  if (container?.root === true && optionsValid && harness.program(task.agent, task.dir)?.unprivileged) {
    report(scope, ['sandbox', 'root'], {
      kind: 'contract',
      message: `the agent of "${harness.name}" does not run as root`,
      fix: 'set sandbox.root to graders; the agent can then write only where an ordinary user can',
    });
  }
  if (container?.build) checkNothingGivenAway(scope, ['sandbox', 'build'], container.build, task.hidden);
  if (container?.from_image && (task.workspace.template || task.workspace.git)) {
    const message = 'cannot stand beside workspace.template or workspace.git';
    report(scope, ['sandbox', 'from_image'], { message, fix: 'keep one source of starting files' });
  }
};

/** Refuses a grader's path that the container lacks: no mount can be added later, so every trial would fail. */
export const checkGraderPaths: Check = (scope, { task }) => {
  if (task.sandbox.name !== 'container') return;
  const shown = [task.dir, task.policy.root ?? [], task.sandbox.readable ?? []].flat();
  const isShown = (path: string): boolean =>
    shown.some((folder) => isInside(realPath(scope, folder), realPath(scope, path)));
  for (const { name, params, key } of evaluationsOf(task)) {
    const commands = params === undefined ? {} : scope.resolution.registry.evaluators.get(name)?.commands?.(params);
    for (const [param, words = []] of Object.entries(commands ?? {})) {
      const named = words.flatMap((word) => pathsAfter('{{task_dir}}', word, task.dir));
      const outside = named.find((path) => !isInside(task.dir, path) && !isShown(path));
      if (!outside) continue;
      report(scope, [...key, 'params', param], {
        message: `names ${relative(task.dir, outside)}, which is outside the task's folder and so not in the container`,
        fix: "move it into the task's folder, or list its folder in sandbox.readable, which shows it to the agent too",
      });
    }
  }
};
