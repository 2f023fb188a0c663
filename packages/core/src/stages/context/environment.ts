import { delimiter, resolve } from 'node:path';
import { keyVariablesOf } from '../../host/keys.js';
import type { Environment } from '../../system/processes/program.js';
import type { Trial } from './trial.js';

function pick(env: Environment, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])));
}

/** The base environment of a trial's processes. Of the host's variables it has only PATH and the locale. */
export function cleanEnvironment({ env, folders, identity, server }: Trial): Record<string, string> {
  // A relative entry would find the agent's own programs, since commands start in the workspace.
  const path = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return {
    PATH: path.map((dir) => resolve(dir)).join(delimiter),
    HOME: folders.home,
    TMPDIR: folders.temp,
    LANG: env.LANG ?? 'C.UTF-8',
    BENCH_TRIAL_ID: identity.id,
    BENCH_PORT: String(identity.port),
    BENCH_SLOT: String(identity.slot),
    ...(server && { BENCH_SERVER_URL: server.url }),
    ...(folders.store && { BENCH_STORE_ROOT: folders.store }),
  };
}

/** The host's variables that the agent gets: the task's `env`, and the provider's key unless the model is scripted. */
export function passedVariables({ task, harness, env, mock }: Trial): Record<string, string> {
  const named = task.agent.env ?? [];
  const keys = keyVariablesOf(task, harness);
  if (!mock) return pick(env, task.agent.endpoint ? named : [...named, ...keys]);
  const isKey = (name: string): boolean => keys.includes(name) || name.endsWith('_API_KEY');
  return pick(
    env,
    named.filter((name) => !isKey(name)),
  );
}

/** For the task's own code, such as a hook or a server: the variables that the task names, and no provider's key. */
export function taskEnvironment(trial: Trial): Record<string, string> {
  return { ...cleanEnvironment(trial), ...pick(passedVariables(trial), trial.task.agent.env ?? []) };
}
