import { existsSync } from 'node:fs';
import { evaluatorOf, harnessOf, type Registry } from '../plan/registry/registry.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import { loginSecrets, secretVariables } from '../records/secrets/collect.js';
import type { Secret } from '../records/secrets/redactor.js';
import { isPlainSetting } from '../records/secrets/settings.js';
import type { Harness } from '../spec/spi/harness.js';
import type { EvaluatorModel } from '../spec/spi/model-access.js';
import type { Environment } from '../system/processes/program.js';

/** API clients require a key, even for a server that checks none. */
export const DUMMY_KEY = 'bench-dummy-key';

/** The variables that may hold the key for this task's model; one of them is enough. */
export function keyVariablesOf({ agent }: ResolvedTask, harness: Harness): string[] {
  if (agent.endpoint) return agent.endpoint.api_key_env ? [agent.endpoint.api_key_env] : [];
  // With a login file no key is passed, since the key would be billed instead of the login.
  return agent.login_file ? [] : (harness.keyVariables?.(agent) ?? []);
}

/** The real models that the task's evaluators are set to call. */
export function evaluatorModelsOf(task: ResolvedTask, registry: Registry): EvaluatorModel[] {
  return task.evaluation.flatMap((entry) => {
    const model = evaluatorOf(registry, entry).model?.(entry.params, { mock: false });
    return model && 'url' in model ? [model] : [];
  });
}

/** The secrets to redact from everything that these tasks' trials write. */
export function secretsOf(tasks: readonly ResolvedTask[], registry: Registry, env: Environment): Secret[] {
  const passed = new Set(tasks.flatMap(({ agent, prepare }) => [...(agent.env ?? []), ...(prepare?.env ?? [])]));
  const keys = tasks.flatMap((task) => [
    ...keyVariablesOf(task, harnessOf(registry, task)),
    ...evaluatorModelsOf(task, registry).flatMap(({ keyVariable }) => keyVariable ?? []),
  ]);
  const logins = new Set(tasks.flatMap(({ agent }) => agent.login_file ?? []));
  const variables = secretVariables(env, [...passed, ...keys]).map((secret) => {
    const { name, value, part } = secret;
    const isSetting = !part && passed.has(name) && !keys.includes(name) && isPlainSetting(name, value);
    return isSetting ? { ...secret, isSetting } : secret;
  });
  return [...variables, ...[...logins].filter(existsSync).flatMap(loginSecrets)];
}
