import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Host } from '../host/host.js';
import type { ReadCategory } from '../records/policy.js';
import { holds, lineage } from '../sandbox/view/paths.js';
import { withheldPaths } from '../sandbox/view/withheld.js';
import { fillPlaceholders } from '../trial/placeholders.js';
import type { Trial } from '../trial/trial.js';
import { realPath } from '../workspace/files.js';
import { ownerOf } from '../workspace/folders.js';
import { productSorter } from './categories.js';

/** What a folder and all below it are, until a deeper landmark says otherwise. */
type Landmark = ReadCategory | 'product' | 'stores';

const STARTUP_FILE =
  /^\.(bash\w*|profile|z\w+|gitconfig|curlrc|jq|config(\/(git|curlrc).*)?)$|(^|\/)shell[-_]snapshots\//;

const hiddenByHost = new WeakMap<Host, string[]>();

/** What the tasks of a run are graded with. All trials of the run share the answer. */
function hiddenMaterial(host: Host): string[] {
  const known = hiddenByHost.get(host);
  if (known) return known;
  const { tasks } = host;
  const named = tasks.flatMap(({ file, setup, snapshot, hidden }) =>
    [file ?? [], setup?.file ?? [], snapshot?.dir ?? [], hidden].flat(),
  );
  const graders = [...withheldPaths(tasks, { personal: [] })].flatMap(([path, why]) => (why === 'grading' ? path : []));
  const others = [...(host.shipped?.withheld ?? [])].flatMap(([path, why]) => (why === 'private' ? [] : path));
  const paths = [...[...new Set(named)].map(realPath), ...graders, ...others];
  hiddenByHost.set(host, paths);
  return paths;
}

/** Where the agent finds the skills that it is given: the instruction bundle, and `agent.plugins`. */
export function skillFolders({ folders }: Trial): [bundle: string, plugins: string] {
  return [join(folders.workspace, '.agent/skills'), join(folders.home, '.bench/skills')];
}

/** Says what each real path of this machine is to one trial. */
export class Places {
  readonly productRoot: string | undefined;
  private readonly landmarks = new Map<string, Landmark>();
  private readonly hidden: Set<string>;
  private sortProduct: ReturnType<typeof productSorter> | undefined;

  constructor(private readonly trial: Trial) {
    const { host, task, folders } = trial;
    const mark = (landmark: Landmark, ...paths: (string | undefined)[]): void => {
      for (const path of paths) if (path) this.landmarks.set(realPath(path), landmark);
    };
    this.productRoot = task.policy.root && realPath(task.policy.root);
    this.hidden = new Set(hiddenMaterial(host));
    mark('adjacent_attempts', host.resultsDir ?? trial.dir, host.historyDir);
    mark('outside', host.shipped?.tree);
    mark('stores', task.store_root);
    mark('product', this.productRoot);
    mark('supplied_skills', ...task.skills.map(({ dir }) => dir));
    mark('outside', folders.store);
    // These are not resolved: the agent could have put links in their place.
    this.landmarks.set(folders.root, 'outside').set(folders.workspace, 'workspace');
    for (const folder of skillFolders(trial)) this.landmarks.set(folder, 'supplied_skills');
  }

  categoryOf(path: string): ReadCategory {
    const above = lineage(path);
    if (!this.isOwn(path) && above.some((place) => this.hidden.has(place))) return 'hidden_material';
    for (const place of above) {
      const landmark = this.landmarks.get(place);
      if (landmark === 'stores') return place === path ? 'outside' : 'prior_stores';
      if (landmark === 'product') {
        this.sortProduct ??= productSorter(this.trial.task.policy.categories);
        return (place !== path && this.sortProduct(relative(place, path))) || 'outside';
      }
      if (landmark) return landmark;
      if (this.isTrialFolder(place)) return 'adjacent_attempts';
    }
    return 'outside';
  }

  /** The trial's workspace, HOME or temporary folder. */
  isOwn(path: string): boolean {
    return holds(this.trial.folders.root, path);
  }

  /** A file that can make a trusted command do anything: `.bashrc`, a git hook, or the product's own program. */
  steersCommands(path: string): boolean {
    const { task, folders } = this.trial;
    if (/\/\.git(\/|$)/.test(path) || STARTUP_FILE.test(relative(folders.home, path))) return true;
    const words = task.policy.commands.flat().map((word) => fillPlaceholders(this.trial, word));
    return words.some((word) => /[/.]/.test(word) && realPath(resolve(folders.workspace, word)) === path);
  }

  /** The places below a folder that are more than `outside`, or may hold such. */
  landmarksUnder(folder: string): string[] {
    const all = [...this.landmarks.keys(), this.trial.host.workspacesDir, ...this.hidden];
    return all.filter((path) => holds(folder, path));
  }

  /** The folders in which other trials come and go, so that the disk no longer shows what the agent found there. */
  get shifting(): string[] {
    const { host, task } = this.trial;
    return [host.workspacesDir, ...(task.store_root ? [realPath(task.store_root)] : [])];
  }

  isTrialFolder(path: string): boolean {
    const name = basename(path);
    return (
      dirname(path) === this.trial.host.workspacesDir && (name.startsWith('bench-kept-') || Boolean(ownerOf(name)))
    );
  }

  /** The supplied skill that a file belongs to. */
  skillAt(path: string): string | undefined {
    const folder = skillFolders(this.trial).find((folder) => holds(folder, path));
    if (folder) return skillName(relative(folder, path).split('/')[0] ?? '');
    return this.trial.task.skills.find(({ dir }) => holds(realPath(dir), path))?.name;
  }
}

/** A skill of a bundle is a folder, or a single file. */
export function skillName(entry: string): string {
  return entry.replace(/\.md$/i, '');
}
