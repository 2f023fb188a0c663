import { resolve } from 'node:path';
import {
  type Plan,
  type PlanRequest,
  type Project,
  planWarnings,
  type ResolvedTask,
  resolvePlan,
  resolveSinks,
  withHops,
} from '@bench/core/plan';
import { type Host, type HostOptions, prepareHost, prepareRunContext, type RunContext } from '@bench/core/trial';
import type { Address } from '@bench/queue';
import { checkBudget, checkModelCaps, type ModelCaps } from '@bench/runner';
import { IN_FLIGHT, parseModelCap } from '../flags/queue.js';
import { namesOfPaths, namesOfPlan, namesOfProjectTasks, namesOfTasks } from '../project/names.js';
import { openProject } from '../project/project.js';
import { loadRegistry } from '../project/registry.js';
import { printProgress } from '../terminal/live-area.js';
import { hideSecrets, keepNames, warn } from '../terminal/output.js';
import type { Request } from './invocation.js';
import { withinReplay } from './replay.js';
import { withinShard } from './shard.js';

/** The trials run either on this machine, or on the workers of a queue. */
type Execution = { host: Host; queue?: undefined } | { host?: undefined; queue: Address };

export type PreparedRun = Execution & {
  plan: Plan;
  context: RunContext;
  concurrency: number;
  project: Project;
  modelCaps: ModelCaps;
  mock: boolean;
  resultsDir: string;
  retries: number;
  budgetUsd: number | undefined;
  warnings: string[];
};

/**
 * Every check that comes before the first trial. `plan` and `run` share it, so that they cannot disagree.
 * @param callerPacks skips the check that the tasks can be sent to workers, since the caller's packing makes it
 */
export async function prepareRun(request: Request, { callerPacks = false } = {}): Promise<PreparedRun> {
  const { flags } = request;
  const asked = await planRequestOf(request);
  const { project, registry, mock } = asked;
  const { settings } = project;
  const { plan, replay } = withinReplay(withinShard(resolvePlan(asked), request), request);
  keepNames(namesOfPlan(plan));
  resolveSinks(project, registry);
  const modelCaps = new Map(flags.modelConcurrency?.map(parseModelCap));
  checkModelCaps(plan, modelCaps);
  const queue = flags.queue ? (await import('@bench/queue')).parseAddress(flags.queue, project.env) : undefined;
  const options = {
    tasks: withHops(plan.tasks),
    registry,
    secrets: queue?.secrets,
    keepWorkspaces: flags.keepWorkspaces,
    server: { start: flags.startServer, port: flags.serverPort, url: flags.serverUrl },
    mockLlm: await modelFor(asked),
    replay,
  };
  const execution: Execution = queue ? { queue } : { host: await openHost(request, project, options) };
  const context = execution.host ?? (await prepareRunContext(withProjectSettings(request, project, options)));
  hideSecrets(context.redactor);
  const warnings = planWarnings(plan.tasks);
  for (const warning of warnings) warn(warning);
  const budgetUsd = replay ? undefined : (flags.budgetUsd ?? settings.budget_usd);
  if (budgetUsd !== undefined) {
    checkBudget(plan, context, flags.budgetUsd ? { layer: '--budget-usd' } : (project.settingOrigins.budget_usd ?? {}));
  }
  if (queue && !callerPacks) await (await import('@bench/queue')).assertPackable(plan.tasks, context, project);
  return {
    ...execution,
    plan,
    context,
    project,
    modelCaps,
    mock,
    resultsDir: resultsDirOf(request, project),
    // The project's concurrency is for one machine, so it does not apply to a queue.
    concurrency: flags.concurrency ?? (queue ? IN_FLIGHT : settings.concurrency),
    retries: flags.retries ?? settings.retries,
    budgetUsd,
    warnings: [...(execution.host?.warnings ?? []), ...warnings],
  };
}

/** The same tasks on the `none` harness, so that no agent program, key or contract is needed. */
export async function prepareRegrade(request: Request): Promise<{ plan: Plan; host: Host; concurrency: number }> {
  const asked = await planRequestOf(request);
  const { project, registry } = asked;
  const plan = withinShard(
    resolvePlan({ ...asked, defines: [...asked.defines, 'heal=null'], gradingOnly: true }),
    request,
  );
  const tasks = plan.tasks.map(withoutAgent);
  const host = await openHost(request, project, {
    tasks: tasks.filter((task) => !task.server),
    registry,
    mockLlm: await modelFor(asked),
    // The graders run the agent's code.
    isTrusted: false,
  });
  return { plan: { ...plan, tasks }, host, concurrency: request.flags.concurrency ?? project.settings.concurrency };
}

/** The task on the `none` harness, with only the agent's settings that grading uses. */
export function withoutAgent(task: ResolvedTask): ResolvedTask {
  return {
    ...task,
    agent: { harness: 'none', env: task.agent.env, options: {} },
    skills: [],
    limits: { timeout_seconds: task.limits.timeout_seconds },
  };
}

export async function planRequestOf(request: Request): Promise<PlanRequest> {
  const { cwd, paths, flags } = request;
  const project = openProject(request);
  const { harness, model, variant, timeoutSeconds, instructionProfile, instructionBundle, trials } = flags;
  const query = { project, registry: await loadRegistry(project), cwd, paths, experiment: flags.experiment };
  keepNames(namesOfProjectTasks(query));
  return {
    ...query,
    flags: { harness, model, variant, timeoutSeconds, instructionProfile, instructionBundle, trials },
    defines: [
      ...(flags.attach ? [`agent.options.attach=${flags.attach}`] : []),
      ...(flags.heal ? ['heal.enabled=true'] : []),
      ...(flags.define ?? []),
    ],
    taskIds: flags.task,
    suites: flags.suite,
    mock: flags.mockLlm ?? false,
  };
}

async function modelFor({ mock }: PlanRequest): Promise<HostOptions['mockLlm']> {
  return mock ? (await import('@bench/mock-model')).scriptedModel : undefined;
}

function resultsDirOf({ cwd, flags }: Request, { settings }: Project): string {
  return flags.resultsDir ? resolve(cwd, flags.resultsDir) : settings.results_dir;
}

type RunOptions = Omit<HostOptions, 'env' | 'prices'>;

function withProjectSettings(request: Request, project: Project, options: RunOptions): HostOptions {
  const { cwd, flags } = request;
  const { settings } = project;
  const resultsDir = resultsDirOf(request, project);
  keepNames([...namesOfTasks(options.tasks), ...namesOfPaths(resultsDir)]);
  return {
    ...options,
    env: project.env,
    prices: settings.prices,
    workspacesDir: flags.workspacesDir ? resolve(cwd, flags.workspacesDir) : settings.workspaces_dir,
    resultsDir,
    historyDir: settings.history.dir,
  };
}

export async function openHost(request: Request, project: Project, options: RunOptions): Promise<Host> {
  const host = await prepareHost({
    onProgress: printProgress,
    ...withProjectSettings(request, project, options),
  });
  hideSecrets(host.redactor);
  for (const warning of host.warnings) warn(warning);
  return host;
}
