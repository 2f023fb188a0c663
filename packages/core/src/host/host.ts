import { isAbsolute, resolve } from 'node:path';
import { harnessOf, type Registry } from '../plan/registry/registry.js';
import { mergeProblems, problemAt } from '../plan/scope/problems.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { HarnessProgram } from '../spec/spi/harness.js';
import { cached } from '../system/data/cached.js';
import type { Problem } from '../system/errors.js';
import { type Layer, layerAt } from '../system/files/layer.js';
import { realPath } from '../system/files/paths.js';
import { type Environment, findProgram, type Installation, inspectProgram } from '../system/processes/program.js';
import { temporaryDirFor, userFor } from '../system/processes/user.js';
import { missingEvaluatorKeys, missingVariables } from './key-warnings.js';
import { modelProblems } from './model-checks.js';
import { canMount } from './overlay.js';
import { enclosingRepository } from './repository.js';
import { prepareRunContext, type RunContext, type RunSettings } from './run-context.js';
import { prepareSandboxes, type Sandboxes } from './sandbox/prepare.js';
import { checkServers } from './servers/check.js';
import { pathAccessWarnings, type UnprivilegedHarness, workspaceAccessProblems } from './unprivileged.js';

export interface HostOptions extends RunSettings {
  workspacesDir?: string;
  /** Whether `sandbox: auto` may fall back to none. By default it may in a scripted run, and where no agent runs. */
  isTrusted?: boolean;
  /** Cache by command. Hosts that share it ask each program for its version only once. */
  installations?: Map<string, Promise<Installation>>;
}

/** This machine, once it is checked for a set of tasks, with what all of their trials share. */
export interface Host extends RunContext {
  workspacesDir: string;
  sandboxes: Sandboxes;
  warnings: string[];
  installation(program: HarnessProgram): Promise<Installation>;
  /** The folder as a layer of an overlay, if it is large and can be one. */
  layerAt(dir: string): Layer | undefined;
}

/**
 * Checks that the tasks can run here. It starts no agent and writes nothing.
 * @throws TaskResolutionError for a program that is not installed, or an unfit workspaces folder
 */
export async function prepareHost({ installations = new Map(), ...options }: HostOptions): Promise<Host> {
  const { tasks, registry, env } = options;
  const needsNoKey = Boolean(options.mockLlm ?? options.replay);
  const warnings = tasks.flatMap((task) => missingVariables(task, harnessOf(registry, task), env, needsNoKey));
  if (!needsNoKey) warnings.push(...tasks.flatMap((task) => missingEvaluatorKeys(task, registry, env)));
  const unprivileged = unprivilegedAmong(tasks, registry);
  if (unprivileged) warnings.push(...pathAccessWarnings(unprivileged, env));
  const workspacesDir = realPath(resolve(options.workspacesDir ?? temporaryDirFor(unprivileged?.user)));
  const sandboxes = await prepareSandboxes(tasks, { ...options, workspacesDir });
  const servers = await checkServers(tasks, options.server ?? {});
  const installation: Host['installation'] = (program) =>
    cached(
      installations,
      program.command,
      async (): Promise<Installation> =>
        isInWorkspace(program) ? { found: true, path: program.command, version: null } : inspectProgram(program, env),
    );
  const context = await prepareRunContext(options, [
    ...machineProblems(workspacesDir, env),
    ...sandboxes.problems,
    ...modelProblems(options, sandboxes),
    ...servers.problems,
    ...(await missingPrograms(options, installation)),
    ...(unprivileged ? workspaceAccessProblems(unprivileged, workspacesDir) : []),
  ]);
  warnings.push(...sandboxes.warnings, ...servers.warnings);
  const layers = new Map<string, { layer?: Layer }>();
  return {
    ...context,
    workspacesDir,
    sandboxes,
    installation,
    layerAt: (dir) => cached(layers, dir, () => ({ layer: canMount() ? layerAt(dir) : undefined })).layer,
    warnings: [...new Set(warnings)],
  };
}

function unprivilegedAmong(tasks: readonly ResolvedTask[], registry: Registry): UnprivilegedHarness | undefined {
  for (const task of tasks) {
    const user = userFor(harnessOf(registry, task).program(task.agent, task.dir));
    if (user) return { harness: task.agent.harness, user };
  }
  return undefined;
}

/** A relative path names a program of the workspace, which does not exist until the trial does. */
function isInWorkspace({ command }: HarnessProgram): boolean {
  return command.includes('/') && !isAbsolute(command);
}

function machineProblems(workspacesDir: string, env: Environment): Problem[] {
  const problems: Problem[] = [];
  const repository = enclosingRepository(workspacesDir);
  if (repository) {
    problems.push({
      kind: 'invalid',
      key: 'workspaces_dir',
      message: `${workspacesDir} is inside the git repository ${repository}, which an agent would take for its own`,
      fix: 'give --workspaces-dir a folder outside any repository',
    });
  }
  if (!findProgram('git', env)) {
    problems.push({
      kind: 'invalid',
      message: 'git is not on PATH, and bench records changes with it',
      fix: 'install git',
    });
  }
  return problems;
}

async function missingPrograms({ tasks, registry }: RunSettings, inspect: Host['installation']): Promise<Problem[]> {
  const problemOf = async (task: ResolvedTask): Promise<Problem[]> => {
    const program = harnessOf(registry, task).program(task.agent, task.dir);
    const installation = program && (await inspect(program));
    if (!program || !installation || installation.found) return [];
    const { fix = program.install, reason } = installation;
    const message = `the program of the ${task.agent.harness} harness ${installation.fix ? 'cannot be used' : 'is not installed'}: ${reason}`;
    return [problemAt(task, 'agent.harness', { message, fix })];
  };
  return mergeProblems((await Promise.all(tasks.map(problemOf))).flat(), ({ message }) => message);
}
