import { counted } from '@bench/core/figures';
import type { Plan, ResolvedTask } from '@bench/core/plan';
import type { Invocation, PlannedArm, PlannedTask, Redactor, RunRecord, SettingValue } from '@bench/core/records';
import { leafPaths, valueAt } from '@bench/core/system';
import { NameKeepingRedactor } from './redaction.js';

export type PlanOutline = Pick<RunRecord, 'experiment' | 'trials' | 'arms' | 'matrix' | 'tasks'>;

/** The outline that `bench plan` shows and `run.json` stores. Secrets are redacted, except within paths. */
export function outlinePlan(plan: Plan, redactor: Redactor): PlanOutline {
  const tasks = new Map<string, PlannedTask>();
  for (const { id, suite, min_pass_rate } of plan.tasks) tasks.set(id, { id, suite: suite ?? null, min_pass_rate });
  const byArm = new Map(plan.arms.map((id): [string, ResolvedTask[]] => [id, []]));
  for (const task of plan.tasks) byArm.get(task.arm)?.push(task);
  return {
    experiment: plan.experiment ?? null,
    trials: plan.trials,
    arms: [...byArm].map(([id, own]) => ({ id, settings: settingsOf(own, redactor) })),
    matrix: plan.matrix,
    tasks: [...tasks.values()],
  };
}

/** The flags whose value is an id or a path. */
const NAMING_FLAG = /^--(task|suite|experiment|instruction-bundle|workspaces-dir|replay|baseline)=/;

/** What `run.json` keeps of an invocation: its settings without their secrets, and its ids and paths as they are. */
export function outlineInvocation(invocation: Invocation, redactor: Redactor): Invocation {
  const { cwd, args, variables } = invocation;
  const keeping = new NameKeepingRedactor(redactor, cwd);
  const pathsFrom = args.includes('--') ? args.indexOf('--') : args.length;
  return {
    ...invocation,
    args: args.map((arg, index) => (index >= pathsFrom || NAMING_FLAG.test(arg) ? arg : keeping.text(arg))),
    variables: Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, keeping.text(value)])),
  };
}

function settingsOf(tasks: readonly ResolvedTask[], redactor: Redactor): PlannedArm['settings'] {
  const byKey = new Map<string, Map<string, Required<SettingValue>>>();
  for (const task of tasks) {
    const { agent, limits, sandbox, network, profile, bundle, heal, arm_files, arm_prompt } = task;
    const settings = {
      agent,
      limits,
      sandbox,
      network: network.allow ? { allow: network.allow } : network.mode,
      ...(arm_files && { workspace: arm_files }),
      ...(arm_prompt && { prompt: arm_prompt.template }),
      ...(profile && { profile }),
      ...(bundle && { instruction_bundle: summaryOf(bundle) }),
      ...(heal && { heal: Object.fromEntries(Object.entries(heal.settings).filter(([key]) => key !== 'mock')) }),
    };
    for (const path of leafPaths(settings)) {
      const key = path.join('.');
      const value = new NameKeepingRedactor(redactor, task.dir).data(valueAt(settings, path));
      const layer = layerOf(task, key);
      const identity = JSON.stringify([value, layer]);
      const values = byKey.get(key) ?? new Map<string, Required<SettingValue>>();
      const shared = values.get(identity) ?? { value, layer, tasks: [] };
      shared.tasks.push(task.id);
      byKey.set(key, values.set(identity, shared));
    }
  }
  const shorten = ({ tasks: ids, ...setting }: Required<SettingValue>): SettingValue =>
    ids.length === tasks.length ? setting : { ...setting, tasks: ids };
  return Object.fromEntries([...byKey].map(([key, values]) => [key, [...values.values()].map(shorten)]));
}

function summaryOf({ files, sha256 }: NonNullable<ResolvedTask['bundle']>): string {
  return `${counted(files.length, 'file')}, sha256 ${sha256.slice(0, 12)}`;
}

function layerOf({ origins }: ResolvedTask, key: string): string {
  // A setting that was inlined from a file, such as system_prompt, was set under the name of its file key.
  return (origins[key] ?? origins[`${key}_file`])?.layer ?? 'default';
}
