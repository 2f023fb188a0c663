import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { textsIn } from '../system/data/key-path.js';
import { containsPath, pathAndParents, realPath } from '../system/files/paths.js';
import { pathsAfter } from './scope/files.js';
import { evaluationsOf } from './settings/evaluation.js';
import type { ResolvedTask } from './settings/resolved.js';

/** These contain API keys, earlier results, and a git history with the tasks' files. */
const PROJECT_SECRETS = ['.env', '.bench', 'bench-history', '.git'];

/**
 * Why a path is kept out of view.
 * - `private`: a folder of which only what is asked for is shown, such as the user's home.
 * - `grading`: what a grading command may read, and the agent may not.
 * - `secret`: shown to nobody, unless the task names it outright.
 */
export type Withholding = 'private' | 'grading' | 'secret';

/** What a run withholds besides its own tasks' files. */
export interface OtherPlaces {
  resultsDir?: string;
  historyDir?: string;
  /** It holds the tests that solutions pass, and what was prepared at later commits. */
  cacheDir?: string;
  taskCopy?: { withheld: ReadonlyMap<string, Withholding> };
}

const STRENGTH: Withholding[] = ['private', 'grading', 'secret'];

/** The real paths that a run's tasks hide from their agents, each with the reason. */
export function withheldPaths(
  tasks: readonly ResolvedTask[],
  places: OtherPlaces & { personal: readonly string[] },
): Map<string, Withholding> {
  const withheld = new Map<string, Withholding>();
  const withhold = (why: Withholding, path: string | undefined): void => {
    if (!path || !existsSync(path)) return;
    const real = realPath(path);
    if (STRENGTH.indexOf(why) >= STRENGTH.indexOf(withheld.get(real) ?? 'private')) withheld.set(real, why);
  };
  const projects = new Set(pathAndParents(process.cwd()));
  for (const path of places.personal) withhold('private', path);
  for (const [path, why] of places.taskCopy?.withheld ?? []) withhold(why, path);
  withhold('secret', places.resultsDir);
  withhold('secret', places.historyDir && ensureFolder(places.historyDir));
  withhold('secret', places.cacheDir && ensureFolder(places.cacheDir));
  for (const login of new Set(tasks.map(({ agent }) => agent.login_file))) withhold('secret', login);

  for (const task of new Map(tasks.map((task) => [task.id, task])).values()) {
    const { dir, file, policy } = task;
    if (file && /^task\.ya?ml$/.test(basename(file))) withhold('private', dir);
    const { git } = task.workspace;
    for (const path of [file, git?.gitDir, ...(git?.submodules ?? []).map(({ gitDir }) => gitDir)])
      withhold('secret', path);
    for (const checkout of checkoutsOf(task)) withhold('private', checkout);
    withhold('grading', task.setup?.file);
    withhold('private', task.store_root && ensureFolder(task.store_root));
    withhold('secret', task.snapshot && ensureFolder(task.snapshot.dir));
    for (const path of task.hidden) withhold(path === task.solution ? 'secret' : 'grading', path);
    // A folder that contains the task or the repository under study is a grader's argument, not grading material.
    const places = [...pathAndParents(dir), ...(policy.root ? pathAndParents(policy.root) : [])];
    for (const path of namedByGraders(task))
      if (!places.includes(path) && !isUnder(policy.root, dir, path)) withhold('grading', path);
    for (const folder of [...places, ...pathAndParents(realPath(dir))]) projects.add(folder);
  }
  for (const folder of projects) for (const name of PROJECT_SECRETS) withhold('secret', join(folder, name));
  return withheld;
}

/** The existing paths that a task's evaluators name after `{{task_dir}}`. */
export function namedByGraders(task: ResolvedTask): string[] {
  return textsIn(evaluationsOf(task)).flatMap((text) => pathsAfter('{{task_dir}}', text, task.dir));
}

/** The folders with a later state of a git workspace: the repository's, and the main one where that is a worktree. */
export function checkoutsOf({ workspace: { git } }: ResolvedTask): string[] {
  if (!git) return [];
  return [...new Set([git.repo, basename(git.gitDir) === '.git' ? dirname(git.gitDir) : git.gitDir])];
}

/** The real paths that the tasks' graders may read and their agents may not. */
export function gradingPaths(tasks: readonly ResolvedTask[]): string[] {
  return [...withheldPaths(tasks, { personal: [] })].flatMap(([path, why]) => (why === 'grading' ? path : []));
}

/** Creates a folder that the run will fill, since only an existing one can be masked. On failure it stays absent. */
function ensureFolder(folder: string): string | undefined {
  try {
    mkdirSync(folder, { recursive: true });
    return folder;
  } catch {
    return undefined;
  }
}

/** Whether a path belongs to the repository under study, and not to a task folder inside that repository. */
function isUnder(root: string | undefined, taskDir: string, path: string): boolean {
  return (
    root !== undefined && containsPath(root, path) && !(containsPath(root, taskDir) && containsPath(taskDir, path))
  );
}
