import { join, relative } from 'node:path';
import { containerOf, type ResolvedGit, type ResolvedTask } from '@bench/core/plan';
import { resultSchema, type TrialResult } from '@bench/core/records';
import { containsPath } from '@bench/core/system';
import type { Tree } from './file-cache.js';
import type { Origin } from './format.js';
import { isProjectPath } from './required-paths.js';

interface Destination {
  tree: Tree;
  origin: Origin;
  home: string;
  /** The worker's `command_allowlist`, which takes the place of the coordinator's. */
  allowed: string[] | undefined;
}

/** The task with the worker's paths. `origins` keeps the coordinator's, since a user fixes the files there. */
export function relocate(task: ResolvedTask, to: Destination): ResolvedTask {
  const { place, gitDir } = to.tree;
  const { row, workspace, arm_files, setup, agent, sandbox, policy, bundle, snapshot, heal } = task;
  const container = containerOf(sandbox);
  const entries = to.allowed ?? task.allowlist?.entries;
  // A task with a login reaches a worker only with the scripted model, which needs no login.
  const { login_file, ...settings } = agent;
  return {
    ...task,
    file: task.file && place(task.file),
    dir: place(task.dir),
    row: row && { ...row, file: place(row.file) },
    workspace: {
      ...workspace,
      template: workspace.template && place(workspace.template),
      git: workspace.git && relocateGit(workspace.git, gitDir),
    },
    arm_files: arm_files && { ...arm_files, overlay: arm_files.overlay && place(arm_files.overlay) },
    setup: setup && { ...setup, file: place(setup.file) },
    allowlist: entries && { entries, dir: place(to.origin.projectDir) },
    solution: task.solution && place(task.solution),
    hidden: task.hidden.map(place),
    agent: {
      ...settings,
      ...(agent.plugins && { plugins: agent.plugins.map(place) }),
      ...(agent.program?.includes('/') && { program: readableAt(agent.program, to) }),
    },
    mcp_servers: task.mcp_servers?.map((server) =>
      'run' in server
        ? { ...server, run: server.run.map((word) => (typeof word === 'string' ? word : { path: place(word.path) })) }
        : server,
    ),
    skills: task.skills.map((skill) => ({ ...skill, dir: place(skill.dir) })),
    sandbox: {
      ...sandbox,
      options: container?.build ? { ...container, build: place(container.build) } : sandbox.options,
      readable: sandbox.readable?.map((path) => readableAt(path, to)),
    },
    policy: { ...policy, root: policy.root && place(policy.root) },
    bundle: bundle && { ...bundle, files: bundle.files.map((file) => ({ ...file, source: place(file.source) })) },
    snapshot: snapshot && { ...snapshot, dir: place(snapshot.dir) },
    store_root: task.store_root && place(task.store_root),
    heal: heal && { ...heal, hops: heal.hops.map((hop) => ({ ...hop, task: relocate(hop.task, to) })) },
  };
}

/** Points the git settings at the copy that `copyRepository` made. */
function relocateGit(git: ResolvedGit, dir: string): ResolvedGit {
  const at = (gitDir: string, { lfs }: Pick<ResolvedGit, 'lfs'>) => ({
    gitDir,
    lfs: lfs && { ...lfs, store: join(gitDir, 'lfs/objects') },
  });
  const submodules = git.submodules?.map((one, index) => ({ ...one, ...at(join(dir, 'modules', String(index)), one) }));
  return { ...git, repo: dir, ...at(dir, git), submodules };
}

function readableAt(path: string, { tree, origin, home }: Destination): string {
  if (isProjectPath(path, origin)) return tree.place(path);
  return origin.home !== '/' && containsPath(origin.home, path) ? join(home, relative(origin.home, path)) : path;
}

/** The result with the coordinator's paths, since the worker's copy is temporary and moves from run to run. */
export function withOriginalPaths(result: TrialResult, { original }: Tree): TrialResult {
  const sent = JSON.stringify(result);
  const text = JSON.stringify(result, (_, value) => (typeof value === 'string' ? original(value) : value));
  return text === sent ? result : resultSchema.parse(JSON.parse(text));
}
