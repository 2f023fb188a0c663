import { isAbsolute, resolve } from 'node:path';
import { type Problem, resolutionError } from '../errors.js';
import { unpricedBudgets } from '../limits/prices.js';
import type { ServerChoice } from '../product/address.js';
import { checkServers } from '../product/check.js';
import { harnessOf, type Registry } from '../registry/registry.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import { prepareSandboxes, type Sandboxes } from '../sandbox/prepare.js';
import { Redactor, type Secret } from '../secrets/redactor.js';
import type { HarnessProgram } from '../spi/harness.js';
import type { ScriptedModel } from '../spi/mock.js';
import type { ModelPrice } from '../spi/usage.js';
import { realPath } from '../workspace/files.js';
import { evaluatorModelsOf, missingEvaluatorKeys, missingVariables, secretsOf } from './keys.js';
import { costAt, loadPricing, type Pricing } from './pricing.js';
import { type Environment, findProgram, type Installation, inspectProgram } from './program.js';
import { closedPath, closedWorkspaces, type Demotion } from './reach.js';
import { enclosingRepository, type RepositoryState, repositoryState } from './repository.js';
import type { Shipped } from './shipped.js';
import { temporaryDirFor, userFor } from './user.js';

export interface HostOptions {
  tasks: readonly ResolvedTask[];
  registry: Registry;
  env: Environment;
  prices: Record<string, ModelPrice>;
  workspacesDir?: string;
  /** Where runs are stored, which a sandbox hides. */
  resultsDir?: string;
  /** Hidden too, since it holds verdicts and snapshot diffs. */
  historyDir?: string;
  keepWorkspaces?: boolean;
  server?: ServerChoice;
  mockLlm?: ScriptedModel;
  /** Kept out of all that is written, beside the keys that the tasks name. */
  secrets?: readonly Secret[];
  /** Workers run the trials, so nothing is asked of this machine, and no trial can run on it. */
  elsewhere?: boolean;
  /** Set on a worker. */
  shipped?: Shipped;
}

/** This machine, checked for a set of tasks. It holds what all of their trials share. */
export interface Host extends HostOptions {
  workspacesDir: string;
  pricing: Pricing;
  redactor: Redactor;
  sandboxes: Sandboxes;
  warnings: string[];
  installation(program: HarnessProgram): Promise<Installation>;
  repository(dir: string): Promise<RepositoryState>;
}

/**
 * Checks that the tasks can run here. It starts no agent and writes nothing.
 * @throws TaskResolutionError for a program that is not installed, or an unfit workspaces folder
 */
export async function prepareHost({ tasks, ...options }: HostOptions): Promise<Host> {
  const { registry, env, mockLlm, elsewhere, shipped } = options;
  const local = elsewhere ? [] : tasks;
  const installations = shipped?.installations ?? new Map<string, Promise<Installation>>();
  const repositories = new Map<string, Promise<RepositoryState>>();
  const ownFolders = [options.resultsDir, options.historyDir].flatMap((folder) => folder ?? []);
  const warnings = local.flatMap((task) => missingVariables(task, harnessOf(registry, task), env, Boolean(mockLlm)));
  if (!mockLlm) warnings.push(...local.flatMap((task) => missingEvaluatorKeys(task, registry, env)));
  const demotion = demotionAmong(local, registry);
  if (demotion) warnings.push(...closedPath(demotion, env));
  const workspacesDir = realPath(resolve(options.workspacesDir ?? temporaryDirFor(demotion?.user)));
  const sandboxes = await prepareSandboxes(local, { ...options, workspacesDir });
  const servers = await checkServers(local, elsewhere ? {} : (options.server ?? {}));
  const host: Host = {
    ...options,
    tasks,
    workspacesDir,
    redactor: new Redactor([...secretsOf(tasks, registry, env), ...(options.secrets ?? [])]),
    sandboxes,
    pricing: await pricingFor(tasks, options),
    warnings: [...new Set([...warnings, ...sandboxes.warnings, ...servers.warnings])],
    installation: (program) =>
      once(installations, program.command, async (): Promise<Installation> => {
        if (elsewhere) return { found: false, reason: 'workers run the trials' };
        return isInWorkspace(program)
          ? { found: true, path: program.command, version: null }
          : inspectProgram(program, env);
      }),
    async repository(dir) {
      if (shipped) return shipped.repository;
      const root = enclosingRepository(dir);
      return root ? once(repositories, root, () => repositoryState(root, ownFolders)) : null;
    },
  };
  const problems = [
    ...(elsewhere ? [] : machineProblems(host)),
    ...sandboxes.problems,
    ...servers.problems,
    ...(await missingPrograms(host, local)),
  ];
  if (demotion) problems.push(...closedWorkspaces(demotion, host.workspacesDir));
  problems.push(...unpricedBudgets(tasks, registry, host.pricing));
  if (problems.length > 0) throw resolutionError(problems);
  return host;
}

function once<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

function demotionAmong(tasks: readonly ResolvedTask[], registry: Registry): Demotion | undefined {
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

async function pricingFor(tasks: readonly ResolvedTask[], options: Omit<HostOptions, 'tasks'>): Promise<Pricing> {
  const { mockLlm, registry, prices } = options;
  if (mockLlm) return (tokens) => costAt(mockLlm.price, tokens);
  // The list prices take a while to load, and a harness without a decoder has no tokens to price.
  const hasTokens = (task: ResolvedTask): boolean =>
    Boolean(harnessOf(registry, task).decoder) || evaluatorModelsOf(task, registry).length > 0;
  return tasks.some(hasTokens) ? loadPricing(prices) : () => null;
}

function machineProblems({ workspacesDir, env }: Host): Problem[] {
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

async function missingPrograms(host: Host, tasks: readonly ResolvedTask[]): Promise<Problem[]> {
  const problems = new Map<string, Problem>();
  await Promise.all(
    tasks.map(async (task) => {
      const program = harnessOf(host.registry, task).program(task.agent, task.dir);
      if (!program) return;
      const installation = await host.installation(program);
      if (installation.found) return;
      once(
        problems,
        program.command,
        (): Problem => ({
          kind: 'invalid',
          ...task.origins['agent.harness'],
          key: 'agent.harness',
          message: `the program of the ${task.agent.harness} harness ${installation.fix ? 'cannot be used' : 'is not installed'}: ${installation.reason}`,
          fix: installation.fix ?? program.install,
          affects: [],
        }),
      ).affects?.push(`${task.id}/${task.arm}`);
    }),
  );
  return [...problems.values()];
}
