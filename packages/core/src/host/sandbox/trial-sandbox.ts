import { join } from 'node:path';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { Mount, SandboxCommand, SandboxReadiness } from '../../spec/spi/sandbox.js';
import { FIXED_ROOT, graderHome, MIRROR, type TrialFolders } from '../../system/files/folders.js';
import { containsPath, realPath, statOf } from '../../system/files/paths.js';
import { type HostProcess, type ProcessSpec, startProcess, type TrialProcess } from '../../system/processes/process.js';
import type { Views } from './views.js';

const FIXED_FOLDER = new RegExp(`(?<![\\w.-])${FIXED_ROOT}(?=/(workspace|home|tmp)\\b)`, 'g');

type Command = Pick<ProcessSpec, 'command' | 'args' | 'env' | 'user'>;

/** One trial's sandbox: the agent, and the commands that grade its work, start in it. */
export interface TrialSandbox {
  /** The name that the result records. */
  name: string;
  closesNetwork: boolean;
  /** The program that can trace the agent here. Undefined where none can, or the task wants none. */
  strace?: string;
  /** Rewrites the paths of the trial's folders in a text to those that commands see. */
  inside(text: string): string;
  /** The reverse of `inside`. */
  outside(text: string): string;
  /** Lets the agent read the paths that its adapter names. */
  show(paths: readonly string[]): void;
  /** Gets what the sandbox still lacks, such as an image. */
  ready(): Promise<void>;
  /** Adds the starting files that the sandbox brings. Undefined when it brings none. */
  fillWorkspace?(): Promise<void>;
  /** Called only once the workspace is ready, with this machine's paths. The role is `agent` by default. */
  start(
    spec: ProcessSpec & Pick<SandboxCommand, 'fresh' | 'exits'>,
    role?: SandboxCommand['role'],
  ): Promise<TrialProcess>;
  readContainerText(path: string): Promise<string | undefined>;
  /** Pauses what is running, so that graders can run meanwhile. Resolves to a function that lets it go on. */
  hold(): Promise<() => Promise<void>>;
  /**
   * The agent's mounts, by this machine's paths: those that it had, or that `command` would have. Undefined where it
   * sees everything.
   */
  view(command?: Command): readonly Mount[] | undefined;
  /** Whether the agent could see what is at a real path. */
  showed(path: string): boolean;
  close(): Promise<void>;
}

export interface SandboxedTrial {
  id: string;
  task: ResolvedTask;
  folders: TrialFolders;
  signal: AbortSignal;
}

export function openSandbox(
  name: string,
  sandbox: Extract<SandboxReadiness, { open: unknown }>,
  views: Views,
  { id, task, folders, signal }: SandboxedTrial,
): TrialSandbox {
  const { root, workspace, home, temp } = folders;
  const { movesFolders, closesNetwork = false } = sandbox;
  const inside = (text: string): string => (movesFolders ? text.replaceAll(root, FIXED_ROOT) : text);
  const scratch = join(folders.scratch, 'sandbox');
  const places = { taskDir: task.dir, workspace, home, temp, scratch, pathInside: inside };
  const hasOpenNetwork = task.network.mode === 'open' || !closesNetwork;
  const spawned: HostProcess[] = [];
  const session = sandbox.open({
    id,
    ...places,
    hasOpenNetwork,
    hasPreparedHome: Boolean(task.prepare),
    signal,
    async spawn(command) {
      const started = await startProcess(command);
      spawned.push(started);
      return started;
    },
  });
  const adapterPaths: string[] = [];
  const viewOf = (command: Command, role: SandboxCommand['role'], system: boolean): Mount[] =>
    views.of(task, folders, { ...command, role, system, readable: role === 'agent' ? adapterPaths : [] });
  let agentView: Mount[] | undefined;
  return {
    name,
    closesNetwork,
    inside,
    outside: (text) => (movesFolders ? text.replace(FIXED_FOLDER, () => root) : text),
    show: (paths) => void adapterPaths.push(...paths),
    ready: async () => session.ready?.(),
    fillWorkspace: session.fillWorkspace?.bind(session),
    readContainerText: async (path) => session.readText?.(path),
    start: async (spec, role = 'agent') => {
      if (spec.fresh && !session.readText) throw new Error(`the sandbox "${name}" is no container`);
      const ownHome = role === 'grader' && spec.env.HOME === graderHome(folders);
      const env = ownHome ? { ...spec.env, HOME: home } : spec.env;
      return session.start({
        ...spec,
        command: inside(spec.command),
        args: spec.args.map(inside),
        env: Object.fromEntries(Object.entries(env).map(([variable, value]) => [variable, inside(value)])),
        role,
        mounts({ system }) {
          const view = viewOf(spec, role, system);
          if (role === 'agent') agentView = view;
          if (!movesFolders) return view;
          return [...moved(view, root), ...(ownHome ? inPlaceOfHome(task, folders) : [])];
        },
      });
    },
    async hold() {
      if (session.hold) return session.hold();
      const resumers = await Promise.all(spawned.map(({ pause }) => pause()));
      return async () => {
        for (const resume of resumers) resume();
      };
    },
    view: (command) => (command && name !== 'none' ? viewOf(command, 'agent', true) : agentView),
    showed(path) {
      const type = agentView ? agentView.findLast((mount) => containsPath(mount.path, path))?.type : 'read';
      return type === 'read' || type === 'write';
    },
    close: async () => session.close?.(),
  };
}

/**
 * Mounts the trial's folders at their fixed paths. Links keep this machine's paths working, since a setup hook or git
 * may have written those into files.
 */
function moved(view: readonly Mount[], root: string): Mount[] {
  return view.flatMap((mount): Mount[] => {
    if (mount.type !== 'write' || !containsPath(root, mount.path)) return [mount];
    const path = FIXED_ROOT + mount.path.slice(root.length);
    return [
      { type: 'write', path, source: mount.path },
      { type: 'link', path: mount.path, target: path },
    ];
  });
}

/** Shows the graders' HOME at the path of the agent's. */
function inPlaceOfHome(task: ResolvedTask, folders: TrialFolders): Mount[] {
  const { root, home } = folders;
  const path = FIXED_ROOT + home.slice(root.length);
  const mirror: Mount = { type: 'write', path: join(path, MIRROR), source: join(home, MIRROR) };
  // The agent could have left a link there, which a mount would follow.
  const hasMirror = task.workspace.git?.worktree && realPath(join(home, MIRROR)) === mirror.source;
  return [
    { type: 'write', path, source: graderHome(folders) },
    ...(hasMirror && statOf(join(home, MIRROR)) ? [mirror] : []),
  ];
}
