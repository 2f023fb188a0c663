import type { HealSettings } from '../spec/schema/heal.js';
import type { MockStep } from '../spec/schema/mock.js';
import { HOP_KINDS, type HopKind } from '../spec/stored/result.js';
import { isMapping, type KeyPath, type Mapping, valueAt } from '../system/data/key-path.js';
import type { Layer } from './load/layer.js';
import { harnessOf } from './registry/registry.js';
import { applicableLayers, setterOf } from './scope/merge.js';
import { report, type Scope } from './scope/scope.js';
import { isConversation } from './settings/conversation.js';
import type { ResolvedHeal, ResolvedTask } from './settings/resolved.js';

/** Dropped when a hop switches harness. Restrictions are not listed, so none is lifted silently. */
const OWN_TO_HARNESS = ['program', 'model', 'variant', 'options', 'endpoint', 'login_file'];

const UNSCRIPTED: MockStep[] = [{ say: 'No steps are scripted for this hop.' }];

interface FirstAttempt {
  task: ResolvedTask;
  settings: HealSettings;
  /** All layers, including the `by_harness` entries of every harness. */
  stack: readonly Layer[];
}

/** Resolves each hop as the task with further layers on top, so it gets the same checks as the first attempt. */
export function resolveHeal(
  scope: Scope,
  { task, settings, stack }: FirstAttempt,
  resolveUnder: (scope: Scope, mock: MockStep[]) => ResolvedTask,
): ResolvedHeal | undefined {
  const { enabled, max_healing_hops = HOP_KINDS.length, hop_timeout_seconds, fallback_model, mock } = settings;
  // Each hop would repeat the first attempt's problems.
  if (!enabled || max_healing_hops === 0 || scope.problems.length > 0) return undefined;
  if (isConversation(task)) {
    report(scope, ['heal'], {
      message: 'cannot repair a conversation, since a repair agent gets one message',
      fix: 'set heal.max_healing_hops to 0 for this task',
    });
    return undefined;
  }
  const switched = (settings.agent?.harness ?? task.agent.harness) !== task.agent.harness;
  const repairers = repairLayers(scope.layers);
  const common = [
    ...(switched ? stack.map(withoutHarnessSettings) : stack),
    ...repairers.values(),
    { ...scope.task, values: { limits: { stop_early: null, timeout_seconds: hop_timeout_seconds } } },
  ];

  const hops = HOP_KINDS.slice(0, max_healing_hops).map((kind) => {
    const steps = mock?.[kind] ?? UNSCRIPTED;
    const model = kind === 'escalate' ? fallback_model : undefined;
    const layers = applicableLayers([
      ...common,
      moved(scope, ['heal', 'mock', kind], 1, { mock: steps }),
      ...(model ? [moved(scope, ['heal', 'fallback_model'], 2, { agent: { model } })] : []),
    ]);
    const own: Scope = { ...scope, task: repairers.get(scope.task) ?? scope.task, layers, problems: [] };
    const resolved = resolveUnder(own, steps);
    for (const problem of own.problems) scope.problems.push(inHop(problem, kind, model));
    return { kind, task: resolved };
  });

  const repairer = hops[0]?.task;
  if (repairer && scope.problems.length === 0) {
    if (!harnessOf(scope.resolution.registry, repairer).program(repairer.agent, repairer.dir)) {
      report(scope, ['heal', 'agent'], {
        kind: 'contract',
        message: `the harness "${repairer.agent.harness}" runs no agent, so it can repair nothing`,
        fix: 'name another in heal.agent.harness, or set heal.max_healing_hops to 0 for this task',
      });
    }
  }
  return { settings: { ...settings, max_healing_hops, mock: scope.resolution.mock ? mock : undefined }, hops };
}

/** Maps each layer with a `heal.agent` that no later layer unsets to a layer that sets it as `agent`. */
function repairLayers(layers: readonly Layer[]): Map<Layer, Layer> {
  const repairers = new Map<Layer, Layer>();
  for (const layer of layers) {
    const agent = valueAt(layer.values, ['heal', 'agent']);
    if (layer.values.heal === null || agent === null) repairers.clear();
    if (!agent) continue;
    repairers.set(layer, { ...layer, values: { agent }, lineOf: (path) => layer.lineOf?.(['heal', ...path]) });
  }
  return repairers;
}

function withoutHarnessSettings(layer: Layer): Layer {
  const { agent } = layer.values;
  if (layer.harness || !isMapping(agent)) return layer;
  const kept = Object.entries(agent).filter(([key]) => !OWN_TO_HARNESS.includes(key));
  return { ...layer, values: { ...layer.values, agent: Object.fromEntries(kept) } };
}

/** A layer for the value at `written`, moved `depth` keys deep into `values`. Problems cite its original line. */
function moved(scope: Scope, written: KeyPath, depth: number, values: Mapping): Layer {
  const setter = setterOf(scope.layers, written) ?? scope.task;
  return { ...setter, values, lineOf: (path) => setter.lineOf?.([...written, ...path.slice(depth)]) };
}

function inHop(problem: Scope['problems'][number], kind: HopKind, fallback: string | undefined): typeof problem {
  const { key = '', message } = problem;
  if (fallback && key === 'agent.model') return { ...problem, key: 'heal.fallback_model' };
  if (/^agent\b/.test(key)) return { ...problem, key: `heal.${key}` };
  if (/^mock\b/.test(key)) return { ...problem, key: key.replace('mock', `heal.mock.${kind}`) };
  return { ...problem, message: `for the repair agent, ${message}` };
}
