import { existsSync } from 'node:fs';
import { evaluatorOf, harnessOf, type Registry } from '../plan/registry/registry.js';
import { evaluationsOf } from '../plan/settings/evaluation.js';
import { variablesOf } from '../plan/settings/mcp.js';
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
  return evaluationsOf(task).flatMap((entry) => {
    const model = evaluatorOf(registry, entry).model?.(entry.params, { mock: false });
    return model && 'url' in model ? [model] : [];
  });
}

/** The real model that is set to play the task's user. */
export function userModelOf({ user }: ResolvedTask, { simulatedUser }: Registry): EvaluatorModel | undefined {
  const model = user && simulatedUser?.model(user, { mock: false });
  return model && 'url' in model ? model : undefined;
}

/** The secrets to redact from everything that these tasks' trials write. */
export function secretsOf(tasks: readonly ResolvedTask[], registry: Registry, env: Environment): Secret[] {
  const servers = tasks.flatMap(({ mcp_servers = [] }) => mcp_servers);
  const headers = [...new Set(servers.filter((server) => 'url' in server).flatMap(variablesOf))];
  const passed = new Set([
    ...tasks.flatMap(({ agent, prepare }) => [...(agent.env ?? []), ...(prepare?.env ?? [])]),
    ...servers.flatMap(variablesOf),
  ]);
  const keys = tasks.flatMap((task) => [
    ...keyVariablesOf(task, harnessOf(registry, task)),
    ...evaluatorModelsOf(task, registry).flatMap(({ keyVariable }) => keyVariable ?? []),
    ...[userModelOf(task, registry)?.keyVariable ?? []].flat(),
  ]);
  const logins = new Set(tasks.flatMap(({ agent }) => agent.login_file ?? []));
  const variables = secretVariables(env, [...passed, ...keys]).map((secret) => {
    const { name, value, part } = secret;
    const isSetting = !part && passed.has(name) && ![...keys, ...headers].includes(name) && isPlainSetting(name, value);
    return isSetting ? { ...secret, isSetting } : secret;
  });
  // A header's value is often a scheme and a token, and a server that quotes it leaves the scheme out.
  const tokens = headers.flatMap((name) =>
    secretVariables({ [name]: /\s(\S+)$/.exec(env[name]?.trim() ?? '')?.[1] }, [name]),
  );
  return [...variables, ...tokens, ...[...logins].filter(existsSync).flatMap(loginSecrets)];
}
