import { join, posix, relative } from 'node:path';
import type { Variation } from '../../spec/schema/layer.js';
import { type KeyPath, textsIn } from '../../system/data/key-path.js';
import { namedBy } from '../../system/files/globs.js';
import { type BytePath, foldersOf, readable } from '../../system/files/manifest.js';
import { isInside, statOf } from '../../system/files/paths.js';
import { fillFiles } from '../dataset/fill.js';
import type { Filler } from '../dataset/filler.js';
import { locateSetting, pathsAfter, realPath } from '../scope/files.js';
import { oncePerPlan, report, type Scope } from '../scope/scope.js';
import { addedBy, StartingFiles } from './arm-view.js';
import { checkCopiedFolder } from './copied-folder.js';
import { evaluationsOf } from './evaluation.js';
import { withVariables } from './instructions.js';
import type { ArmFiles, ResolvedTask } from './resolved.js';
import { checkWorkspaceFiles, LEAVES_WORKSPACE } from './workspace-files.js';

const OVERLAY = ['workspace', 'overlay'];
const IN_GIT = /(^|\/)\.git(\/|$)/i;

type Subject = Pick<
  ResolvedTask,
  'file' | 'dir' | 'hidden' | 'workspace' | 'setup' | 'snapshot' | 'evaluation' | 'follow_ups'
>;

const startingFiles = oncePerPlan(() => new StartingFiles());
const pathsOfOverlay = oncePerPlan((overlay: string) => [...addedBy({ overlay }).keys()]);

/** Undefined for an arm that leaves the task's files alone. */
export function resolveArmFiles(
  scope: Scope,
  task: Subject,
  written: Variation['workspace'] = {},
  filler?: Filler,
): ArmFiles | undefined {
  const before = scope.problems.length;
  const overlay = written.overlay && resolveOverlay(scope, task, written.overlay);
  const files = resolveFiles(scope, written.files ?? {}, filler);
  const remove = written.remove?.length ? resolveRemove(scope, written.remove) : undefined;
  if (scope.problems.length > before || !(overlay || files || remove)) return undefined;
  checkFoldersAbove(scope, task, { overlay, files, remove });
  return { overlay, files, remove };
}

function resolveOverlay(scope: Scope, task: Subject, written: string): string | undefined {
  const before = scope.problems.length;
  const folder = locateSetting(scope, OVERLAY, written, 'folder');
  if (!folder) return undefined;
  checkAnswersAbsent(scope, task, realPath(scope, folder));
  if (scope.problems.length === before) checkCopiedFolder(scope, OVERLAY, folder, folder);
  if (scope.problems.length === before && pathsOfOverlay(scope, folder).length === 0)
    report(scope, OVERLAY, { message: `"${written}" holds no file`, fix: "put the arm's files in it" });
  return folder;
}

function checkAnswersAbsent(scope: Scope, task: Subject, overlay: string): void {
  const { file, dir, hidden, setup, snapshot, workspace } = task;
  const project = scope.resolution.project?.dir ?? dir;
  const real = (paths: (string | undefined)[]): string[] =>
    paths.flatMap((path) => (path && statOf(path) ? realPath(scope, path) : []));
  const graders = textsIn(evaluationsOf(task))
    .flatMap((text) => pathsAfter('{{task_dir}}', text, dir))
    .filter((path) => !isInside(path, dir));
  const secret = real([file, ...hidden, ...graders, setup?.file, snapshot?.dir, join(project, '.env')]);
  const exposed = [
    ...secret.filter((path) => isInside(overlay, path) || isInside(path, overlay)),
    // A checkout has a later state of the workspace. An overlay may still be kept in a folder of it.
    ...real([workspace.git?.repo]).filter((path) => isInside(overlay, path)),
  ];
  if (exposed.length === 0) return;
  const names = new Set(exposed.map((path) => relative(realPath(scope, project), path) || '.'));
  report(scope, OVERLAY, {
    message: `would hand the agent what it must not see: it copies from ${[...names].join(', ')}`,
    fix: "keep the arm's files in a folder of their own",
  });
}

function resolveFiles(scope: Scope, written: Record<string, string>, filler?: Filler): ArmFiles['files'] {
  const texts = Object.fromEntries(Object.entries(written).map(([path, text]) => [path, withVariables(scope, text)]));
  const files = filler ? fillFiles(filler, texts) : texts;
  const paths = Object.keys(files);
  checkWorkspaceFiles(scope, paths);
  for (const path of paths) checkOutsideGit(scope, ['workspace', 'files', path], path);
  return paths.length > 0 ? files : undefined;
}

function resolveRemove(scope: Scope, written: readonly string[]): string[] {
  return written.map((name, index) => {
    const key = ['workspace', 'remove', index];
    const path = posix.normalize(name).replace(/(?<=.)\/$/, '');
    if (LEAVES_WORKSPACE.test(path)) {
      const fix = 'write a relative path that stays inside';
      report(scope, key, { kind: 'security', message: `"${name}" leaves the workspace`, fix });
    } else if (path === '.' || path.startsWith('!')) {
      const message = `"${name}" would remove ${path === '.' ? 'the whole workspace' : 'everything else'}`;
      report(scope, key, { message, fix: 'name the files, folders or globs to remove' });
    } else checkOutsideGit(scope, key, path);
    return path;
  });
}

function checkOutsideGit(scope: Scope, key: KeyPath, path: string): void {
  if (IN_GIT.test(path)) report(scope, key, { message: `"${path}" belongs to git`, fix: 'name a path outside .git' });
}

/** Writing through a link would change another path, and replacing the link would take away what it shows. */
function checkFoldersAbove(scope: Scope, { workspace }: Subject, { overlay, files, remove = [] }: ArmFiles): void {
  const laid = overlay ? pathsOfOverlay(scope, overlay) : [];
  if (laid.length === 0 && !files) return;
  const source = startingFiles(scope).ofSource(workspace);
  const own = addedBy({ files: workspace.files });
  const isRemoved = namedBy(remove);
  const check = (key: KeyPath, paths: Iterable<BytePath>, earlier: ReadonlySet<BytePath>): void => {
    for (const folder of foldersOf(paths)) {
      const isTasks = (source.has(folder) || own.has(folder)) && !isRemoved(folder);
      if (!isTasks && !earlier.has(folder)) continue;
      const what = isTasks ? `a ${source.get(folder) ?? 'file'} in the workspace` : 'no folder in the overlay';
      report(scope, key, {
        message: `writes into ${readable(folder)}, which is ${what}`,
        fix: isTasks ? 'write to a real folder, or list it in workspace.remove' : 'keep one of the two',
      });
    }
  };
  check(OVERLAY, laid, new Set());
  if (files) check(['workspace', 'files'], addedBy({ files }).keys(), new Set(laid));
}
