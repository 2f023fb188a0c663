import { resolve } from 'node:path';
import { type Host, type Plan, prepareHost, resolvePlan } from '@bench/core/internal';
import type { RunFlags } from './flags.js';
import { openProject } from './project.js';
import { loadRegistry } from './registry.js';
import { hideSecrets, warn } from './terminal/output.js';

export interface PreparedRun {
  plan: Plan;
  host: Host;
  mock: boolean;
  resultsDir: string;
  concurrency: number;
  warnings: string[];
}

/** Every check that comes before the first trial. `plan` and `run` share it, so that they cannot disagree. */
export async function prepareRun(paths: string[], flags: RunFlags): Promise<PreparedRun> {
  const cwd = process.cwd();
  const project = openProject();
  const { settings } = project;
  const registry = await loadRegistry(project);
  const { harness, model, variant, timeoutSeconds, trials, mockLlm: mock = false } = flags;
  const plan = resolvePlan({
    project,
    registry,
    cwd,
    paths,
    experiment: flags.experiment,
    flags: { harness, model, variant, timeoutSeconds, trials },
    defines: [...(flags.attach ? [`agent.options.attach=${flags.attach}`] : []), ...(flags.define ?? [])],
    taskIds: flags.task,
    suites: flags.suite,
    mock,
  });
  const resultsDir = flags.resultsDir ? resolve(flags.resultsDir) : settings.results_dir;
  const host = await prepareHost({
    tasks: plan.tasks,
    registry,
    env: project.env,
    prices: settings.prices,
    workspacesDir: flags.workspacesDir ? resolve(flags.workspacesDir) : settings.workspaces_dir,
    resultsDir,
    keepWorkspaces: flags.keepWorkspaces,
    mockLlm: mock ? (await import('@bench/mock-model')).scriptedModel : undefined,
  });
  hideSecrets(host.redactor);
  const { warnings } = host;
  for (const warning of warnings) warn(warning);
  return {
    plan,
    host,
    mock,
    resultsDir,
    concurrency: flags.concurrency ?? settings.concurrency,
    warnings,
  };
}
