import { join, posix, relative } from 'node:path';
import type { MergedSettings } from '../../spec/schema/layer.js';
import type { Problem } from '../../system/errors.js';
import { isInside, statOf } from '../../system/files/paths.js';
import { BUNDLE_DIR, type Bundle, loadBundle } from '../load/bundle.js';
import { locate, realPath } from '../scope/files.js';
import { isDamaged, oncePerPlan, report, type Scope } from '../scope/scope.js';
import type { ResolvedTask } from './resolved.js';

const KEY = ['instruction_bundle'];

type Receiver = Pick<ResolvedTask, 'file' | 'dir' | 'hidden' | 'workspace' | 'arm_files' | 'policy'>;

const load = oncePerPlan((file: string, ...roots: string[]) => {
  const problems: Problem[] = [];
  return { bundle: loadBundle(file, roots, problems), problems };
});

/** The bundle to copy into the workspace. Under the profile `none` it is checked and left out. */
export function resolveBundle(
  scope: Scope,
  task: Receiver,
  { instruction_bundle: written, profile }: MergedSettings,
): Bundle | undefined {
  const file = written && locate(scope, KEY, written, 'file');
  if (!file) return undefined;
  const roots = [scope.resolution.project?.dir ?? task.dir, ...(task.policy.root ? [task.policy.root] : [])];
  const { bundle, problems } = load(scope, file, ...roots);
  scope.problems.push(...problems);
  if (!profile && !isDamaged(scope, ['profile'])) {
    report(scope, KEY, {
      message: 'would reach no agent, since no profile is set',
      fix: 'set profile, or --instruction-profile, to skills or all',
    });
  }
  if (!profile || profile === 'none') return undefined;
  checkAnswersAbsent(scope, task, bundle);
  checkCollisions(scope, task, bundle);
  return bundle;
}

function checkAnswersAbsent(scope: Scope, { file, dir, hidden }: Receiver, { files }: Bundle): void {
  const exposed = [...(file ? [file] : []), ...hidden].filter((path) =>
    files.some(({ source }) => isInside(realPath(scope, path), source)),
  );
  if (exposed.length === 0) return;
  report(scope, KEY, {
    message: `would hand the agent the answers: it copies from ${exposed.map((path) => relative(dir, path)).join(', ')}`,
    fix: 'keep skills apart from the task file and the hidden material',
  });
}

function checkCollisions(scope: Scope, { workspace, arm_files: arm }: Receiver, bundle: Bundle): void {
  const written = Object.keys({ ...workspace.files, ...arm?.files }).map((path) => `${posix.normalize(path)}/`);
  const clash = bundle.files
    .map(({ destination }) => `${BUNDLE_DIR}/${destination}`)
    .find(
      (path) =>
        [workspace.template, arm?.overlay].some((folder) => folder && statOf(join(folder, path))) ||
        written.some((other) => other.startsWith(`${path}/`) || path.startsWith(other)),
    );
  if (clash) report(scope, KEY, { message: `collides with the workspace at ${clash}`, fix: 'keep one of the two' });
}
