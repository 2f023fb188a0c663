import { join, resolve } from 'node:path';
import type { HealSettings } from '../spec/schema/heal.js';
import { layerSchema, mergedSchema } from '../spec/schema/layer.js';
import { DEFAULT_TIMEOUT_SECONDS } from '../spec/schema/limits.js';
import type { MockStep } from '../spec/schema/mock.js';
import { sharedShape } from '../spec/schema/shared.js';
import { type Problem, resolutionError } from '../system/errors.js';
import { statOf } from '../system/files/paths.js';
import { CHECKS } from './checks/index.js';
import { chooseRow } from './dataset/choose.js';
import { expandDataset } from './dataset/expand.js';
import { checkReferences, fillPrompt, fillTask } from './dataset/fill.js';
import { Filler } from './dataset/filler.js';
import { withRowOrigin } from './dataset/row-problems.js';
import { resolveHeal } from './heal.js';
import { type Arm, DEFAULT_ARM } from './load/experiment.js';
import { type Layer, layerAt } from './load/layer.js';
import { readTask, type TaskDocument, taskFromObject } from './load/task.js';
import { contractOf, type Registry } from './registry/registry.js';
import { applicableLayers, mergeKeys, originsOf } from './scope/merge.js';
import { mergeProblems } from './scope/problems.js';
import { parseAt, type Resolution, type Scope } from './scope/scope.js';
import { findHarness, resolveAgent } from './settings/agent.js';
import { resolveBundle } from './settings/bundle.js';
import { resolveConversation } from './settings/conversation.js';
import { evaluationsOf, resolveEvaluation } from './settings/evaluation.js';
import { resolveHook } from './settings/hook.js';
import { resolveInstructions, withVariables } from './settings/instructions.js';
import { resolveMaterial } from './settings/material.js';
import { resolveMcpServers } from './settings/mcp.js';
import { resolveNetwork } from './settings/network.js';
import { resolvePolicy } from './settings/policy.js';
import { resolvePrepare } from './settings/prepare.js';
import { resolvePrompt } from './settings/prompt.js';
import type { ResolvedTask } from './settings/resolved.js';
import { resolveSandbox } from './settings/sandbox.js';
import { resolveProduct } from './settings/server.js';
import { withDefaults } from './settings/shared.js';
import { resolveSkills } from './settings/skills.js';
import { resolveSnapshot } from './settings/snapshot.js';
import { resolveVariation } from './settings/variation.js';

/** The layers around a task's own, lowest first. */
interface Stack {
  defaults: readonly Layer[];
  arms: readonly Arm[];
  overrides: readonly Layer[];
}

type LayeredKey =
  | 'arm'
  | 'agent'
  | 'skills'
  | 'mcp_servers'
  | 'limits'
  | 'sandbox'
  | 'network'
  | 'profile'
  | 'instructions'
  | 'bundle'
  | 'pass_score'
  | 'min_pass_rate'
  | 'heal';

/** The part of a resolved task that does not come from merging its settings. */
type TaskPart = Omit<ResolvedTask, LayeredKey>;

/**
 * One task, with no project or experiment around it. An object's paths are relative to `cwd`.
 * @throws TaskResolutionError
 */
export function resolveTask(
  task: string | object,
  options: { registry: Registry; cwd: string; mock: boolean; row?: string | number },
): ResolvedTask {
  const { registry, cwd, mock, row } = options;
  const problems: Problem[] = [];
  const written =
    typeof task === 'string'
      ? readTask(taskFileAt(resolve(cwd, task)), problems)
      : taskFromObject(task, resolve(cwd), problems);
  const document = written && chooseRow(expandDataset(written, registry, problems), row, problems);
  const stack = { defaults: [], arms: [DEFAULT_ARM], overrides: [] };
  const [resolved] = document ? resolveUnderArms(document, stack, { registry, mock }, problems) : [];
  if (!resolved || problems.length > 0) throw resolutionError(mergeProblems(problems));
  return resolved;
}

function taskFileAt(path: string): string {
  return ['task.yaml', 'task.yml'].map((name) => join(path, name)).find(statOf) ?? path;
}

/** The result may be used only when nothing was added to `problems`. */
export function resolveUnderArms(
  document: TaskDocument,
  stack: Stack,
  resolution: Resolution,
  problems: Problem[],
): ResolvedTask[] {
  const task = layerAt(document, [], 'task', document.value);
  const own: Problem[] = [];
  const common = resolveTaskPart({ resolution, task, layers: [...stack.defaults, task], problems: own }, document);
  for (const problem of own) problems.push(withRowOrigin(problem, document));
  return stack.arms.map((arm) => {
    const layers = [...stack.defaults, task, ...arm.layers, ...stack.overrides];
    const scope: Scope = { resolution, task, layers: applicableLayers(layers), problems: [] };
    const above = { ...scope, layers: [...arm.layers, ...stack.overrides] };
    const part = { ...common, ...resolveVariation(above, common, document.row?.fields) };
    const { task: resolved, heal: settings } = resolveLayered(scope, part, arm.id);
    const resolveHop = (hop: Scope, mock: MockStep[]) => resolveLayered(hop, { ...part, mock }, arm.id).task;
    const heal = settings && resolveHeal(scope, { task: resolved, settings, stack: layers }, resolveHop);
    for (const problem of scope.problems) problems.push({ ...problem, affects: [`${part.id}/${arm.id}`] });
    return heal ? { ...resolved, heal } : resolved;
  });
}

function resolveTaskPart(scope: Scope, document: TaskDocument): TaskPart {
  const { file, dir, row } = document;
  const value = withDefaults(scope, document.value);
  // The task's own keys were checked when its dataset was read.
  if (row) checkReferences(scope, mergeKeys(scope.layers.slice(0, -1), sharedShape));
  const texts = value.workspace?.files;
  const files =
    texts && Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, withVariables(scope, text)]));
  const written = { ...value, workspace: { ...value.workspace, files } };
  const filler = row && new Filler(scope, row.fields);
  const task = filler ? fillTask(filler, written) : written;
  const prompt = resolvePrompt(scope, task);
  const material = resolveMaterial(scope, task, row?.file);
  return {
    id: task.id ?? '?',
    suite: task.suite,
    description: task.description,
    tags: task.tags ?? [],
    file,
    dir,
    row: row && { task: row.task, file: row.file, line: row.line },
    prompt: filler ? fillPrompt(filler, prompt, task) : prompt,
    input: task.input,
    ...resolveConversation(scope, task),
    solution_run: task.solution_run,
    solution_at: task.solution_at,
    solution_answer: task.solution_answer,
    ...material,
    prepare: resolvePrepare(scope, task, material.workspace),
    setup: resolveHook(scope, ['setup'], task.setup),
    allowlist: scope.resolution.allowlist,
    evaluation: resolveEvaluation(scope, task),
    policy: resolvePolicy(scope, task),
    ...resolveProduct(scope, task),
    report: task.report,
    snapshot: resolveSnapshot(scope, task),
    mock: task.mock,
    mock_judge: task.mock_judge,
    origins: {},
  };
}

function resolveLayered(scope: Scope, part: TaskPart, arm: string): { task: ResolvedTask; heal?: HealSettings } {
  const merged = mergeKeys(scope.layers, layerSchema.shape);
  const settings = parseAt(scope, [], mergedSchema, merged) ?? {};
  const given = settings.agent ?? {};
  const harness = findHarness(scope, given.harness);
  const { 'agent.system_prompt_file': inlined, ...origins } = originsOf(scope.layers, merged);
  const agent = resolveAgent(scope, harness, given);
  const task: ResolvedTask = {
    ...part,
    arm,
    agent,
    skills: resolveSkills(scope, given.plugins ?? [], part.hidden),
    mcp_servers: resolveMcpServers(scope, given),
    limits: { timeout_seconds: DEFAULT_TIMEOUT_SECONDS, ...settings.limits },
    sandbox: resolveSandbox(scope, settings.sandbox),
    network: resolveNetwork(scope, settings.network, { harness, agent, dir: part.dir }),
    profile: settings.profile,
    instructions: resolveInstructions(scope, part, settings),
    bundle: resolveBundle(scope, part, settings),
    pass_score: settings.pass_score ?? (evaluationsOf(part).some(({ required }) => required) ? 0 : 1),
    min_pass_rate: settings.min_pass_rate ?? 1,
    origins: { ...part.origins, ...origins, ...(inlined && { 'agent.system_prompt': inlined }) },
  };
  if (!harness) return { task };
  const optionsValid = task.agent.options !== undefined;
  const contract = contractOf(harness, task.agent.options);
  const runsAgent = !optionsValid || harness.program(task.agent, task.dir) !== null;
  for (const check of CHECKS) check(scope, { task, given, harness, contract, optionsValid, runsAgent });
  return { task, heal: settings.heal };
}
