import { existsSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import type { RunContext } from '../../../host/run-context.js';
import { checkoutsOf, gradingPaths } from '../../../plan/withheld.js';
import type { Mount } from '../../../spec/spi/sandbox.js';
import type { ReadCategory } from '../../../spec/stored/policy.js';
import { cached } from '../../../system/data/cached.js';
import { cacheDir } from '../../../system/files/cache-dir.js';
import { ownerOf } from '../../../system/files/folders.js';
import { containsPath, pathAndParents, realPath } from '../../../system/files/paths.js';
import type { Trial } from '../../context/trial.js';
import { productSorter } from './categories.js';
import { isForbidden } from './findings.js';

/** The category of a folder and of everything below it, unless a deeper path has a label of its own. */
type PathLabel = ReadCategory | 'product' | 'stores';

/** Installed packages are no part of the repository that holds them. */
const INSTALLED = /\/(node_modules|site-packages)(\/|$)/;

/** The parts of a run that tell which paths an agent must keep out of. */
export type RunPlaces = Pick<RunContext, 'tasks' | 'resultsDir' | 'historyDir' | 'taskCopy'> & {
  workspacesDir: string;
};

interface HiddenMaterial {
  paths: ReadonlySet<string>;
  /** For each folder, its entries that are such paths or lead to them. */
  entries: ReadonlyMap<string, ReadonlySet<string>>;
}

const hiddenByRun = new WeakMap<RunPlaces, HiddenMaterial>();

/** The paths of the task files and grading material of all of a run's tasks. Cached per run. */
function hiddenMaterial(run: RunPlaces): HiddenMaterial {
  const known = hiddenByRun.get(run);
  if (known) return known;
  const { tasks } = run;
  const named = tasks.flatMap(({ file, setup, snapshot, hidden }) =>
    [file ?? [], setup?.file ?? [], snapshot?.dir ?? [], hidden].flat(),
  );
  const others = [...(run.taskCopy?.withheld ?? [])].flatMap(([path, why]) => (why === 'private' ? [] : path));
  const paths = new Set([...[...new Set(named)].map(realPath), ...gradingPaths(tasks), ...others]);
  const entries = new Map<string, Set<string>>();
  for (const path of [...paths].flatMap(pathAndParents))
    if (path !== '/') cached(entries, dirname(path), () => new Set()).add(path);
  hiddenByRun.set(run, { paths, entries });
  return { paths, entries };
}

/** Where the agent finds the skills that it is given: the instruction bundle, and `agent.plugins`. */
export function skillFolders({ folders }: Trial): [bundle: string, plugins: string] {
  return [join(folders.workspace, '.agent/skills'), join(folders.home, '.bench/skills')];
}

/** Gives each real path its read category, for one trial. */
export class Places {
  readonly productRoot: string | undefined;
  private readonly labels = new Map<string, PathLabel>();
  private readonly hidden: HiddenMaterial;
  private readonly checkouts: string[];
  private apart: string[] | undefined;
  private sortProduct: ReturnType<typeof productSorter> | undefined;

  constructor(
    private readonly trial: Trial,
    private readonly run: RunPlaces,
  ) {
    const { task, folders } = trial;
    const mark = (label: PathLabel, ...paths: (string | undefined)[]): void => {
      for (const path of paths) if (path) this.labels.set(realPath(path), label);
    };
    this.productRoot = task.policy.root && realPath(task.policy.root);
    this.hidden = hiddenMaterial(run);
    this.checkouts = checkoutsOf(task);
    mark('adjacent_attempts', run.resultsDir ?? trial.dir, run.historyDir, cacheDir(trial.env));
    mark('outside', run.taskCopy?.dir);
    mark('stores', task.store_root);
    mark('product', this.productRoot);
    mark('supplied_skills', ...task.skills.map(({ dir }) => dir));
    mark('outside', folders.store);
    // These are not resolved: the agent could have put links in their place.
    this.labels.set(folders.root, 'outside').set(folders.workspace, 'workspace');
    for (const folder of skillFolders(trial)) this.labels.set(folder, 'supplied_skills');
  }

  categoryOf(path: string): ReadCategory {
    return this.isOnlyInCheckout(path) ? 'hidden_material' : this.labelOf(path);
  }

  isInRepository(path: string): boolean {
    return this.checkouts.some((folder) => containsPath(folder, path));
  }

  /** Whether a path is forbidden for no other reason than being in the checkout. Docs and examples go by the profile. */
  isOnlyInCheckout(path: string): boolean {
    return this.isInCheckout(path) && ['outside', 'source', 'tests'].includes(this.labelOf(path));
  }

  private labelOf(path: string): ReadCategory {
    const above = pathAndParents(path);
    if (!this.isOwn(path) && above.some((place) => this.hidden.paths.has(place))) return 'hidden_material';
    for (const place of above) {
      const label = this.labels.get(place);
      if (label === 'stores') return place === path ? 'outside' : 'prior_stores';
      if (label === 'product') {
        this.sortProduct ??= productSorter(this.trial.task.policy.categories);
        return (place !== path && this.sortProduct(relative(place, path))) || 'outside';
      }
      if (label) return label;
      if (this.isTrialFolder(place)) return 'adjacent_attempts';
    }
    return 'outside';
  }

  /** Whether a path is in the trial's own folder, with its workspace, HOME and temporary folder. */
  isOwn(path: string): boolean {
    return containsPath(this.trial.folders.root, path);
  }

  /**
   * Whether a path is in the checkout that the workspace was made from, which may hold the real fix. Left out are the
   * task's own folder, installed tools, and the history that a worktree is given.
   */
  private isInCheckout(path: string): boolean {
    const checkout = this.checkouts.find((folder) => containsPath(folder, path));
    if (!checkout || INSTALLED.test(path.slice(checkout.length))) return false;
    this.apart ??= foldersApart(this.trial);
    return !this.apart.some(
      (folder) => folder !== checkout && containsPath(checkout, folder) && containsPath(folder, path),
    );
  }

  /** Whether these mounts show anything that the agent may not read. Without mounts, it sees everything. */
  showsForbidden(view: readonly Mount[] | undefined): boolean {
    if (!view) return true;
    const { profile } = this.trial.task;
    const types = new Map(view.map(({ path, type }) => [path, type]));
    const isShown = (path: string): boolean =>
      types.get(pathAndParents(path).find((above) => types.has(above)) ?? '') === 'read';
    const holdForbidden = [
      ...this.volatileFolders,
      ...(isForbidden(profile, 'source') ? [this.productRoot ?? []] : []),
    ];
    // The walk stops at the next mount, which may cover the files of thousands of tasks.
    const hiddenAt = (path: string): string[] =>
      this.hidden.paths.has(path)
        ? [path]
        : [...(this.hidden.entries.get(path) ?? [])].filter((entry) => !types.has(entry)).flatMap(hiddenAt);
    const hidden = view.flatMap(({ path, type }) => (type === 'read' ? hiddenAt(path) : []));
    const places = [...this.labels.keys(), ...hidden, ...this.checkouts, ...types.keys()];
    return (
      holdForbidden.flat().some(isShown) ||
      places.some((path) => isShown(path) && isForbidden(profile, this.categoryOf(path)) && existsSync(path))
    );
  }

  /** The paths below a folder whose category may be other than `outside`, or that may contain such paths. */
  labelledUnder(folder: string): string[] {
    const all = [...this.labels.keys(), this.run.workspacesDir, ...this.hidden.paths, ...this.checkouts];
    return all.filter((path) => containsPath(folder, path));
  }

  /** Where other trials create and remove folders, so the disk may not show what the agent found there. */
  get volatileFolders(): string[] {
    const { task } = this.trial;
    return [this.run.workspacesDir, ...(task.store_root ? [realPath(task.store_root)] : [])];
  }

  isTrialFolder(path: string): boolean {
    const name = basename(path);
    return dirname(path) === this.run.workspacesDir && (name.startsWith('bench-kept-') || Boolean(ownerOf(name)));
  }

  /** The supplied skill that a file belongs to. */
  skillAt(path: string): string | undefined {
    const folder = skillFolders(this.trial).find((folder) => containsPath(folder, path));
    if (folder) return skillName(relative(folder, path).split('/')[0] ?? '');
    return this.trial.task.skills.find(({ dir }) => containsPath(realPath(dir), path))?.name;
  }
}

/** The folders that a checkout may hold, and that give nothing away. */
function foldersApart({ task, env, folders }: Trial): string[] {
  const { git } = task.workspace;
  const programs = (env.PATH ?? '').split(delimiter).filter(isAbsolute).map(realPath);
  const installations = programs.map(dirname).filter((prefix) => existsSync(join(prefix, 'lib')));
  const history = git?.worktree ? [join(git.gitDir, 'objects')] : [];
  return [realPath(task.dir), folders.root, folders.store ?? [], programs, installations, history].flat();
}

/** A skill of a bundle is a folder, or a single file. */
export function skillName(entry: string): string {
  return entry.replace(/\.md$/i, '');
}
