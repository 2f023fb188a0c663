import { basename, dirname, resolve } from 'node:path';
import {
  containerOf,
  evaluationsOf,
  harnessOf,
  pathsAfter,
  pathsOf,
  type Registry,
  type ResolvedTask,
  withHops,
} from '@bench/core/plan';
import type { Imports } from '@bench/core/system';
import { containsPath, pathAndParents, statOf, textsIn } from '@bench/core/system';
import type { Origin } from './format.js';

const SCRIPT = /\.([cm]?[jt]s|py|sh|bash|rb|pl|php)$/;

/** A file or folder that a trial needs. */
export interface TaskPath {
  path: string;
  /** The setting that asks for it; unset for the task's own folder. */
  key?: string;
}

/** Trial inputs are copied for the agent or its graders and count in the fingerprint, so they must be sent whole. */
export function trialInputsOf(task: ResolvedTask): TaskPath[] {
  return withHops([task]).flatMap(({ workspace, arm_files, hidden, solution, skills, sandbox }) => [
    ...(workspace.template ? [{ path: workspace.template, key: 'workspace.template' }] : []),
    ...(arm_files?.overlay ? [{ path: arm_files.overlay, key: 'workspace.overlay' }] : []),
    ...hidden.map((path) => ({ path, key: path === solution ? 'solution' : 'evaluation' })),
    ...skills.map(({ dir }) => ({ path: dir, key: 'agent.plugins' })),
    ...[containerOf(sandbox)?.build ?? []].flat().map((path) => ({ path, key: 'sandbox.build' })),
  ]);
}

/** Whether `agent.program` or a `sandbox.readable` path is in the project. Others are toolchains or caches, which a worker provides. */
export function isProjectPath(path: string, { projectDir, home }: Origin): boolean {
  return containsPath(projectDir, path) && !containsPath(projectDir, home);
}

/** Every path that the task and its healing hops name, and whatever the programs among those paths load. */
export function requiredPathsOf(task: ResolvedTask, registry: Registry, origin: Origin, imports: Imports): TaskPath[] {
  const named = withHops([task]).flatMap((one) => {
    const { setup, policy, bundle, sandbox } = one;
    const { program } = one.agent;
    const programs = [
      ...(setup ? [{ path: setup.file, key: 'setup' }] : []),
      ...(program && isProjectPath(program, origin) ? [{ path: program, key: 'agent.program' }] : []),
      ...(one.mcp_servers ?? []).flatMap(pathsOf).map((path) => ({ path, key: 'agent.mcp_servers' })),
      ...mentionsOf(one, registry),
    ];
    return [
      { path: one.dir },
      ...(policy.root ? [{ path: policy.root, key: 'policy.root' }] : []),
      ...(bundle?.files ?? []).map(({ source }) => ({ path: source, key: 'instruction_bundle' })),
      ...(sandbox.readable ?? [])
        .filter((path) => isProjectPath(path, origin))
        .map((path) => ({ path, key: 'sandbox.readable' })),
      ...programs.flatMap(({ path, key }) => [path, ...dependenciesOf(path, imports)].map((path) => ({ path, key }))),
    ];
  });
  return [...named, ...trialInputsOf(task)];
}

function mentionsOf(task: ResolvedTask, registry: Registry): TaskPath[] {
  const { dir, agent, server, policy, workspace, instructions, mock } = task;
  const modules = harnessOf(registry, task).modules?.(agent.options);
  const settings = {
    'agent.options': [agent.options, modules],
    'agent.mcp_servers': task.mcp_servers,
    evaluation: evaluationsOf(task),
    prepare: task.prepare?.run,
    server,
    'policy.commands': policy.commands,
    'workspace.files': [workspace.files, task.arm_files?.files],
    profile: instructions,
    mock,
  };
  const mentioned = Object.entries(settings).flatMap(([key, value]) =>
    textsIn(value)
      .flatMap((text) => [
        ...pathsAfter('{{task_dir}}', text, dir),
        ...(policy.root ? pathsAfter('{{policy_root}}', text, policy.root) : []),
      ])
      .map((path) => ({ path, key })),
  );
  // A server starts in the task's folder.
  const served = (server?.command ?? []).filter((word) => !word.startsWith('/')).map((word) => resolve(dir, word));
  return [...mentioned, ...served.filter(statOf).map((path) => ({ path, key: 'server' }))];
}

/** As in a sandbox, a program under `node_modules` needs that whole folder, and a script needs its own folder. */
function dependenciesOf(path: string, imports: Imports): string[] {
  const installation = pathAndParents(path).findLast((dir) => basename(dir) === 'node_modules');
  if (installation) return [installation];
  const stats = statOf(path);
  const isProgram = stats?.isFile() && (stats.mode & 0o111 || SCRIPT.test(path));
  return isProgram ? [dirname(path), ...imports.of(path)] : [];
}
