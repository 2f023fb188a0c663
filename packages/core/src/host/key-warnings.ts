import type { Registry } from '../plan/registry/registry.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { Harness } from '../spec/spi/harness.js';
import type { Environment } from '../system/processes/program.js';
import { evaluatorModelsOf, keyVariablesOf } from './keys.js';
import { routeOf } from './model/route.js';

/** Warnings, not errors: a provider may take credentials in a way that bench does not know. */
export function missingVariables(
  task: ResolvedTask,
  harness: Harness,
  env: Environment,
  needsNoKey: boolean,
): string[] {
  const named = { 'agent.env': task.agent.env, 'prepare.env': task.prepare?.env };
  const warnings = Object.entries(named).flatMap(([key, names = []]) =>
    names.filter((name) => env[name] === undefined).map((name) => `${key} names ${name}, which is not set`),
  );
  const route = routeOf(task, harness, env, false);
  const isInCloud = route.kind === 'tunnel' && route.cloud !== undefined;
  const keys = needsNoKey || isInCloud || harness.needsKey?.(task.agent) === false ? [] : keyVariablesOf(task, harness);
  if (keys.length > 0 && !keys.some((name) => env[name])) {
    const user = [harness.name, task.agent.model].filter(Boolean).join(' with ');
    warnings.push(`${keys.join(' or ')} is not set, so ${user} seems to have no key`);
  }
  return warnings;
}

/** Only a warning, since the agent's work is kept and `bench regrade` can grade it once the key is set. */
export function missingEvaluatorKeys(task: ResolvedTask, registry: Registry, env: Environment): string[] {
  return evaluatorModelsOf(task, registry)
    .filter(({ keyVariable }) => keyVariable && !env[keyVariable]?.trim())
    .map(({ keyVariable, name }) => `${keyVariable} is not set, so each trial that ${name} judges will be an error`);
}
