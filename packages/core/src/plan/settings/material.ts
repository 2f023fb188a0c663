import { relative } from 'node:path';
import type { PartialTask, WrittenTask } from '../../spec/schema/task.js';
import type { KeyPath } from '../../system/data/key-path.js';
import { isInside } from '../../system/files/paths.js';
import type { Registry } from '../registry/registry.js';
import { locateInTask, locateSetting, realPath } from '../scope/files.js';
import { report, type Scope } from '../scope/scope.js';
import { checkCopiedFolder } from './copied-folder.js';
import { evaluatorFiles } from './evaluation.js';
import { resolveGit } from './git.js';
import type { ResolvedTask } from './resolved.js';
import { checkWorkspaceFiles } from './workspace-files.js';

const TEMPLATE = ['workspace', 'template'];

/** The template and the hidden files of a task, as written. */
export function materialOf(task: WrittenTask, registry: Registry): string[] {
  const paths = [
    task.workspace?.template,
    task.solution,
    ...evaluatorFiles(task, registry).map(({ written }) => written),
  ];
  return paths.filter((path) => typeof path === 'string');
}

export function resolveMaterial(
  scope: Scope,
  task: PartialTask,
  dataset: string | undefined,
): Pick<ResolvedTask, 'workspace' | 'solution' | 'hidden'> {
  const hide = (key: KeyPath, written: string, type: 'folder' | 'any'): string | undefined => {
    const path = locateInTask(scope, key, written, type);
    if (path) checkCopiedFolder(scope, key, path, scope.task.dir);
    return path;
  };
  const solution = task.solution && hide(['solution'], task.solution, 'folder');
  const files = evaluatorFiles(task, scope.resolution.registry).map(({ key, written }) => hide(key, written, 'any'));
  const hidden = [...new Set([solution, ...files, dataset])].filter((path) => path !== undefined);
  const template = task.workspace?.template && locateSetting(scope, TEMPLATE, task.workspace.template, 'folder');
  if (template) {
    checkCopiedFolder(scope, TEMPLATE, template, template);
    checkNothingGivenAway(scope, TEMPLATE, template, hidden);
  }
  const { git, files: texts } = task.workspace ?? {};
  if (git && task.workspace?.template) {
    report(scope, ['workspace', 'git'], { message: 'cannot stand beside template', fix: 'keep one of the two' });
  }
  if (texts) checkWorkspaceFiles(scope, Object.keys(texts));
  return { workspace: { template, git: git && resolveGit(scope, git, hidden), files: texts }, solution, hidden };
}

/** Refuses a folder that is copied for the agent, when it holds the task file or hidden material. */
export function checkNothingGivenAway(scope: Scope, key: KeyPath, folder: string, hidden: readonly string[]): void {
  const { file, dir } = scope.task;
  const root = realPath(scope, folder);
  const exposed = [...(file ? [file] : []), ...hidden].filter((path) => isInside(root, realPath(scope, path)));
  if (exposed.length === 0) return;
  report(scope, key, {
    message: `would hand the agent the answers: it holds ${exposed.map((path) => relative(dir, path) || '.').join(', ')}`,
    fix: 'keep what the agent is given in a folder of its own, beside the task file and the hidden material',
  });
}
