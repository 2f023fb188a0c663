import { resolve } from 'node:path';
import { secretVariables } from '../records/secrets/collect.js';
import { Redactor } from '../records/secrets/redactor.js';
import type { Matrix } from '../records/store/run.js';
import { trialCount } from '../spec/schema/scalars.js';
import { checkAgainst } from '../system/data/faults.js';
import { type Problem, resolutionError } from '../system/errors.js';
import { suggest } from '../system/text/suggest.js';
import { armProblems } from './arm-checks.js';
import { defineLayer } from './load/defines.js';
import { DEFAULT_ARM, type Experiment } from './load/experiment.js';
import type { Layer } from './load/layer.js';
import type { Project } from './load/project.js';
import { checkFactorsApply, crossArms } from './matrix/cross.js';
import { applyFlags, type SettingFlags } from './matrix/flags.js';
import type { Registry } from './registry/registry.js';
import { mergeProblems } from './scope/problems.js';
import type { Resolution } from './scope/scope.js';
import { selectTasks, type TaskQuery } from './selection.js';
import type { ResolvedTask } from './settings/resolved.js';
import { resolveUnderArms } from './task.js';

const MAX_PAIRS = 100_000;
const MAX_PLANNED_TRIALS = 1_000_000;

export interface PlanRequest extends TaskQuery {
  registry: Registry;
  flags: SettingFlags & { trials?: number };
  /** Each `-D path=value`, in order. */
  defines: readonly string[];
  mock: boolean;
  /** No agent will run, so what is wrong with its settings or limits does not count. */
  gradingOnly?: boolean;
  /** No model will be called, so a task needs neither a real one nor a script. */
  modelFree?: boolean;
}

/** All that a run will do, checked. Plain data. */
export interface Plan {
  /** The experiment's id. */
  experiment?: string;
  trials: number;
  arms: string[];
  matrix?: Matrix;
  /** Each task under each arm. */
  tasks: ResolvedTask[];
}

/**
 * Resolves and checks each selected task under each arm. It starts no process but git, to look up a ref.
 * @throws TaskResolutionError with every problem of every file and arm
 */
export function resolvePlan(request: PlanRequest): Plan {
  const { project, registry, flags, mock } = request;
  const problems: Problem[] = [];
  const { experiment, tasks: documents } = selectTasks(request, registry, problems);
  const defaults = [...project.defaults, ...(experiment?.defaults ?? [])];
  checkHarnessNames(defaults, registry, problems);
  const { arms, matrix, overrides } = armsOf(request, experiment, problems);
  const trials = flags.trials ?? experiment?.trials ?? project.settings.trials;
  for (const { message } of checkAgainst(trialCount, trials).faults)
    problems.push({ kind: 'invalid', key: '--trials', message });
  const tooLarge = sizeProblem(documents.length * arms.length, trials);
  if (tooLarge) throw resolutionError(mergeProblems([...problems, tooLarge]));

  const entries = project.settings.command_allowlist;
  const resolution = {
    registry,
    mock: mock || Boolean(request.modelFree),
    home: project.env.HOME,
    allowlist: entries && { entries, dir: project.dir },
    project: promptSettings(project),
  };
  const tasks = documents.flatMap((document) =>
    resolveUnderArms(document, { defaults, arms, overrides }, resolution, problems),
  );
  // A task with a fault may lack the very file that an arm removes.
  if (problems.length === 0 && !request.gradingOnly) problems.push(...armProblems(tasks));
  const fatal = problems.filter(
    (problem) => (!request.gradingOnly || bearsOnGrading(problem)) && !(request.modelFree && isOfScript(problem)),
  );
  if (fatal.length > 0) throw resolutionError(mergeProblems(fatal));
  return {
    experiment: experiment?.id,
    trials,
    arms: arms.map(({ id }) => id),
    matrix,
    tasks,
  };
}

function promptSettings({ dir, file, settings, settingOrigins }: Project): Resolution['project'] {
  const { prompts, variables = {} } = settings;
  return {
    dir,
    layer: { name: 'project', values: { prompts }, dir, file, lineOf: () => settingOrigins.prompts?.line },
    variables: new Map(Object.entries(variables).map(([name, value]) => [name, String(value)])),
  };
}

function bearsOnGrading({ kind, key = '' }: Problem): boolean {
  return kind === 'security' || !(kind === 'contract' || /^(agent|limits)\b/.test(key));
}

function isOfScript({ key = '' }: Problem): boolean {
  return /^mock(_judge|_user)?$/.test(key);
}

/** The arms to run, and the layers of the command line that go above each. */
function armsOf(request: PlanRequest, experiment: Experiment | undefined, problems: Problem[]) {
  const dir = resolve(request.cwd);
  const written = experiment?.matrix ?? { factors: [], exclude: [] };
  const { factors, layers } = applyFlags(written.factors, request.flags, dir, problems);
  const overrides = [...layers, ...request.defines.flatMap((define) => defineLayer(define, dir, problems))];
  const arms = experiment?.arms ?? (request.experiment === undefined ? [DEFAULT_ARM] : []);
  const redactor = new Redactor(secretVariables(request.project.env));
  const crossed = crossArms(arms, { ...written, factors }, (text) => redactor.text(text), problems);
  if (crossed.matrix && !request.gradingOnly) checkFactorsApply(factors, { arms, overrides }, problems);
  return { ...crossed, overrides };
}

function checkHarnessNames(layers: readonly Layer[], { harnesses }: Registry, problems: Problem[]): void {
  for (const { harness, file, name, lineOf } of layers) {
    if (harness === undefined || harnesses.has(harness)) continue;
    problems.push({
      kind: 'invalid',
      file,
      line: lineOf?.(['agent']),
      key: `defaults.agent.by_harness.${harness}`,
      layer: name,
      message: `"${harness}" is not a known harness`,
      fix: suggest(harness, harnesses.keys()),
    });
  }
}

function sizeProblem(pairs: number, trials: number): Problem | undefined {
  const over = (count: number, unit: string, limit: number): Problem | undefined =>
    count > limit
      ? {
          kind: 'invalid',
          message: `the plan has ${count} ${unit}, and the limit is ${limit}`,
          fix: 'split it with --suite or --task',
        }
      : undefined;
  return over(pairs, 'pairs of task and arm', MAX_PAIRS) ?? over(pairs * trials, 'trials', MAX_PLANNED_TRIALS);
}
