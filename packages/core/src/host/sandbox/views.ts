import { homedir, tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { OtherTasks } from '../../plan/other-tasks.js';
import type { Registry } from '../../plan/registry/registry.js';
import { pathsAfter } from '../../plan/scope/files.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { namedByGraders, type OtherPlaces, type Withholding, withheldPaths } from '../../plan/withheld.js';
import type { Mount, SandboxCommand } from '../../spec/spi/sandbox.js';
import { cached } from '../../system/data/cached.js';
import { cacheDir } from '../../system/files/cache-dir.js';
import type { TrialFolders } from '../../system/files/folders.js';
import { isImagePath, isSystem, SYSTEM_FOLDERS } from '../../system/files/links.js';
import { containsPath, pathAndParents, realPath, statOf } from '../../system/files/paths.js';
import { objectFolders } from '../../system/git/repository.js';
import type { Environment } from '../../system/processes/program.js';
import { rustupHome } from '../../system/processes/rustup.js';
import { pathsPassingTest, type User } from '../../system/processes/user.js';
import { mountsFor, type Visibility } from './mounts.js';
import { Dependencies } from './programs.js';
import { privateEntriesOf } from './system-secrets.js';

/** On many systems these are symbolic links into /run. */
const SYSTEM_FILES = ['/etc/resolv.conf', '/etc/localtime', '/run/current-system'];
const HOME_FOLDERS = ['.local', '.local/share', '.config', '.cache'];

interface ViewRequest extends Pick<SandboxCommand, 'role' | 'command' | 'args' | 'env' | 'user'> {
  system: boolean;
  /** The paths that the harness adapter asks to read. */
  readable: readonly string[];
}

/** The inputs of a view. They include nothing specific to one trial, so trials share the cached view. */
interface ViewSpec {
  system: boolean;
  user?: User;
  searchPath: string[];
  /** Always shown, even if withheld. */
  granted: string[];
  /** Shown even when a grader names them too. */
  programs: string[];
  /** Shown unless they are withheld. */
  mentioned: string[];
  /** What only this task's graders may read. */
  grading: string[];
}

/** Computes each sandboxed command's view: the mounts that show it only the paths that it is known to need. */
export class Views {
  private readonly known = new Map<string, Mount[]>();
  private readonly searched = new Map<string, Dependencies>();
  private readonly personal: string[];
  private otherTasks: OtherTasks | undefined;
  private systemSecrets: string[] | undefined;
  private withheld: Map<string, Withholding> | undefined;

  constructor(
    private readonly tasks: readonly ResolvedTask[],
    private readonly host: OtherPlaces & { env: Environment; workspacesDir: string; registry: Registry },
  ) {
    const homes = [host.env.HOME ?? homedir(), homedir()];
    const inHomes = homes.flatMap((home) => HOME_FOLDERS.map((name) => join(home, name)));
    this.personal = [...homes, ...inHomes, tmpdir(), '/tmp', '/var/tmp', host.workspacesDir].map(realPath);
  }

  of(task: ResolvedTask, folders: TrialFolders, request: ViewRequest): Mount[] {
    const spec = specOf(task, folders, request);
    const common = cached(this.known, JSON.stringify(spec), () => this.build(spec));
    const { git } = task.workspace;
    // A worktree only reads the repository's objects. It writes to its mirror, in the trial's HOME.
    const readable = git?.worktree ? objectFolders(join(git.gitDir, 'objects')) : [];
    const writable = [folders.workspace, folders.home, folders.temp, ...(folders.store ? [folders.store] : [])];
    const mounts = (type: 'read' | 'write' | 'hide_folder', paths: string[]) => paths.map((path) => ({ type, path }));
    return [
      ...common,
      // Otherwise the folder around the workspace could be written to, as a part of the sandbox's own /tmp.
      ...mounts('hide_folder', [folders.root]),
      ...[...mounts('read', readable), ...mounts('write', writable)].sort((a, b) => a.path.length - b.path.length),
    ];
  }

  private dependencies(searchPath: readonly string[]): Dependencies {
    return new Dependencies((folder) => this.personal.some((path) => containsPath(folder, path)), searchPath);
  }

  private systemDependencies(searchPath: string[]): Dependencies {
    const dependencies = this.dependencies(searchPath);
    for (const path of [...SYSTEM_FOLDERS, ...SYSTEM_FILES]) dependencies.grant(path);
    // It opens the exits of a closed network, and may need libraries from its own installation.
    dependencies.addProgram(process.execPath);
    const rustup = rustupHome(this.host.env);
    if (rustup) dependencies.add(rustup);
    for (const folder of searchPath) dependencies.addSearched(folder);
    return dependencies;
  }

  private build({ system, user, searchPath, granted, programs, mentioned, grading }: ViewSpec): Mount[] {
    // Computed at the first trial, because the results folder does not exist before then.
    this.withheld ??= withheldPaths(this.tasks, {
      ...this.host,
      personal: this.personal,
      cacheDir: cacheDir(this.host.env),
    });
    const withheld = new Map(this.withheld);
    const ofAgents = [...this.host.registry.harnesses.values()].flatMap(({ machineFiles = [] }) => machineFiles);
    this.systemSecrets ??= privateEntriesOf('/etc');
    for (const path of [...this.systemSecrets, ...ofAgents]) if (statOf(path)) withheld.set(realPath(path), 'secret');
    for (const path of [...programs, ...mentioned, ...grading].map(realPath)) {
      const isOwn = grading.length > 0 || programs.some((program) => realPath(program) === path);
      if (isOwn && withheld.get(path) === 'grading') withheld.delete(path);
    }
    const isWithheld = (path: string) =>
      pathAndParents(path).some((above) => (withheld.get(above) ?? 'private') !== 'private');

    const own = this.dependencies(searchPath);
    for (const path of [...programs, ...mentioned]) if (!isWithheld(realPath(path))) own.addProgram(path);
    for (const path of [...mentioned, ...grading]) own.add(path);
    const outright = this.dependencies(searchPath);
    for (const path of granted) outright.grant(path);
    const found = system
      ? [cached(this.searched, String(searchPath), () => this.systemDependencies(searchPath)), own]
      : [own];

    const rules = new Map<string, Visibility>();
    for (const path of found.flatMap(({ paths }) => [...paths])) {
      if (!isWithheld(path) && (system || !isImagePath(path))) rules.set(path, 'read');
    }
    for (const path of outright.paths) if (system || !isImagePath(path)) rules.set(path, 'read');
    this.otherTasks ??= new OtherTasks(this.tasks, this.host.registry, [...this.withheld.keys()]);
    const others = [...rules.keys()].flatMap((folder) => this.otherTasks?.under(folder) ?? []);
    for (const path of [...withheld.keys(), ...others]) if (!rules.has(path)) rules.set(path, 'hide');
    if (user) {
      // A folder that the user cannot list cannot be mounted. A program in it is then mounted on its own.
      const [listed, reached] = [
        pathsPassingTest(user, '-r', [...rules.keys()]),
        pathsPassingTest(user, '-e', [...rules.keys()]),
      ];
      for (const [path, visibility] of rules)
        if (!(visibility === 'read' ? listed : reached).has(path)) rules.delete(path);
    }
    const links = [...found, outright].flatMap((dependencies) => [...dependencies.links]);
    return mountsFor(rules, new Map(links.filter(([path]) => system || !isSystem(path))));
  }
}

function specOf(task: ResolvedTask, folders: TrialFolders, request: ViewRequest): ViewSpec {
  const { role, command, args, env, system, user, readable } = request;
  const isOutside = (path: string): boolean => isAbsolute(path) && !containsPath(folders.root, path);
  const words = [command, ...args];
  const mentioned = [...new Set(words.flatMap((word) => pathsAfter(task.dir, word, task.dir)))].filter(isOutside);
  const isGrader = role === 'grader';
  return {
    system,
    user,
    searchPath: (env.PATH ?? '').split(delimiter).filter(isOutside),
    granted: [
      ...[task.policy.root ?? [], task.sandbox.readable ?? [], readable].flat(),
      // A grader whose command names the solution needs it for comparison.
      ...(isGrader ? mentioned.filter((path) => task.solution && containsPath(task.solution, path)) : []),
    ],
    programs: [...words.filter((word) => isOutside(word) && statOf(word)?.isFile()), ...readable],
    mentioned,
    grading: isGrader && mentioned.length > 0 ? gradingFilesOf(task) : [],
  };
}

/** The task's folder, and all in it that is hidden because one of its evaluators uses it. */
function gradingFilesOf(task: ResolvedTask): string[] {
  return [task.dir, ...task.hidden, ...namedByGraders(task).filter((path) => containsPath(task.dir, path))];
}
