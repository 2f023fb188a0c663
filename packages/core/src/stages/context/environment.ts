import { delimiter, resolve } from 'node:path';
import { keyVariablesOf } from '../../host/keys.js';
import type { Environment } from '../../system/processes/program.js';
import { rustupHome } from '../../system/processes/rustup.js';
import type { Trial } from './trial.js';

export function pick(env: Environment, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])));
}

/** The base environment of a trial's processes. Of the host's variables it has only PATH, the locale and rustup's folder. */
export function cleanEnvironment({ env, task, folders, identity, server }: Trial): Record<string, string> {
  const rustup = task.sandbox.name === 'container' ? undefined : rustupHome(env);
  // A relative entry would find the agent's own programs, since commands start in the workspace.
  const path = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return {
    PATH: path.map((dir) => resolve(dir)).join(delimiter),
    HOME: folders.home,
    TMPDIR: folders.temp,
    LANG: env.LANG ?? 'C.UTF-8',
    ...(rustup && { RUSTUP_HOME: rustup }),
    BENCH_TRIAL_ID: identity.id,
    BENCH_PORT: String(identity.port),
    BENCH_SLOT: String(identity.slot),
    ...(server && { BENCH_SERVER_URL: server.url }),
    ...(folders.store && { BENCH_STORE_ROOT: folders.store }),
  };
}

/** The host's variables that the task names. Where no real model is called, they hold no provider's key. */
export function namedVariables({ task, harness, env, mock, replay }: Trial): Record<string, string> {
  const keys = keyVariablesOf(task, harness);
  const isKey = (name: string): boolean => keys.includes(name) || name.endsWith('_API_KEY');
  return pick(
    env,
    (task.agent.env ?? []).filter((name) => !((mock || replay) && isKey(name))),
  );
}

/** For the task's own code, such as a hook or a server. */
export function taskEnvironment(trial: Trial): Record<string, string> {
  return { ...cleanEnvironment(trial), ...namedVariables(trial) };
}
