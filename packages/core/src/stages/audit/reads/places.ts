import { basename, dirname, join, relative, resolve } from 'node:path';
import type { RunContext } from '../../../host/run-context.js';
import { gradingPaths } from '../../../plan/withheld.js';
import type { ReadCategory } from '../../../spec/stored/policy.js';
import { ownerOf } from '../../../system/files/folders.js';
import { containsPath, pathAndParents, realPath } from '../../../system/files/paths.js';
import { fillPlaceholders } from '../../context/placeholders.js';
import type { Trial } from '../../context/trial.js';
import { productSorter } from './categories.js';

/** The category of a folder and of everything below it, unless a deeper path has a label of its own. */
type PathLabel = ReadCategory | 'product' | 'stores';

const STARTUP_FILE =
  /^\.(bash\w*|profile|z\w+|gitconfig|curlrc|jq|config(\/(git|curlrc).*)?)$|(^|\/)shell[-_]snapshots\//;

/** The parts of a run that tell which paths an agent must keep out of. */
export type RunPlaces = Pick<RunContext, 'tasks' | 'resultsDir' | 'historyDir' | 'taskCopy'> & {
  workspacesDir: string;
};

const hiddenByRun = new WeakMap<RunPlaces, string[]>();

/** The paths of the task files and grading material of all of a run's tasks. Cached per run. */
function hiddenMaterial(run: RunPlaces): string[] {
  const known = hiddenByRun.get(run);
  if (known) return known;
  const { tasks } = run;
  const named = tasks.flatMap(({ file, setup, snapshot, hidden }) =>
    [file ?? [], setup?.file ?? [], snapshot?.dir ?? [], hidden].flat(),
  );
  const others = [...(run.taskCopy?.withheld ?? [])].flatMap(([path, why]) => (why === 'private' ? [] : path));
  const paths = [...[...new Set(named)].map(realPath), ...gradingPaths(tasks), ...others];
  hiddenByRun.set(run, paths);
  return paths;
}

/** Where the agent finds the skills that it is given: the instruction bundle, and `agent.plugins`. */
export function skillFolders({ folders }: Trial): [bundle: string, plugins: string] {
  return [join(folders.workspace, '.agent/skills'), join(folders.home, '.bench/skills')];
}

/** Gives each real path its read category, for one trial. */
export class Places {
  readonly productRoot: string | undefined;
  private readonly labels = new Map<string, PathLabel>();
  private readonly hidden: Set<string>;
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
    this.hidden = new Set(hiddenMaterial(run));
    mark('adjacent_attempts', run.resultsDir ?? trial.dir, run.historyDir);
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
    const above = pathAndParents(path);
    if (!this.isOwn(path) && above.some((place) => this.hidden.has(place))) return 'hidden_material';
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

  /** Whether a file can change what a trusted command does: `.bashrc`, a git hook, or the product's program. */
  affectsCommands(path: string): boolean {
    const { task, folders } = this.trial;
    if (/\/\.git(\/|$)/.test(path) || STARTUP_FILE.test(relative(folders.home, path))) return true;
    const words = task.policy.commands.flat().map((word) => fillPlaceholders(this.trial, word));
    return words.some((word) => /[/.]/.test(word) && realPath(resolve(folders.workspace, word)) === path);
  }

  /** The paths below a folder whose category may be other than `outside`, or that may contain such paths. */
  labelledUnder(folder: string): string[] {
    const all = [...this.labels.keys(), this.run.workspacesDir, ...this.hidden];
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

/** A skill of a bundle is a folder, or a single file. */
export function skillName(entry: string): string {
  return entry.replace(/\.md$/i, '');
}
