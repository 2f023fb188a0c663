import { mkdirSync } from 'node:fs';
import type { Host } from '../../host/host.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { secretVariables } from '../../records/secrets/collect.js';
import { isPlainSetting } from '../../records/secrets/settings.js';
import type { PreparedRecord } from '../../spec/stored/prepared.js';
import { pick } from '../../stages/context/environment.js';
import type { Trial } from '../../stages/context/trial.js';
import { failureOf } from '../../stages/grade/command-failure.js';
import { runCommand } from '../../stages/grade/commands.js';
import { mirrorsOf } from '../../stages/network/mirrors.js';
import { prepareWorkspace } from '../../stages/workspace/prepare.js';
import { messageOf } from '../../system/errors.js';
import { foldersOf, readable } from '../../system/files/manifest.js';
import { withTrial } from '../lifecycle/lifecycle.js';
import { collect, scan } from './collect.js';
import type { Source } from './source.js';

type Prepare = NonNullable<ResolvedTask['prepare']>;

/**
 * Runs `prepare` in a trial of its own, and puts what it left into the new folder `dir`.
 * @throws with the command's output when it fails
 */
export function build(
  host: Host,
  task: ResolvedTask,
  { source, dir, signal }: { source: Source; dir: string; signal?: AbortSignal },
): Promise<PreparedRecord> {
  const { prepare } = task;
  if (!prepare) throw new Error(`the task ${task.id} has no prepare`);
  const unset = { setup: undefined, bundle: undefined, server: undefined, store_root: undefined };
  const bare: ResolvedTask = { ...task, ...unset, network: { mode: 'open' } };
  mkdirSync(dir);
  return withTrial({ ...host, keepWorkspaces: false }, bare, { number: 1, trialDir: dir, signal }, async (trial) => {
    const baseline = await prepareWorkspace(trial);
    const variables = pick(host.env, prepare.env ?? []);
    await run(trial, prepare, { ...mirrorsOf(host.env).variables, ...variables });
    const { written, removed } = await collect(baseline, trial.folders, dir);

    const { root } = trial.folders;
    const secrets = secretVariables(variables, prepare.env).filter(
      ({ name, value, part }) => part || !isPlainSetting(name, value),
    );
    const hasFixedPaths = trial.sandbox.inside(root) !== root;
    const { bytes, namingRoot, leak } = scan(dir, { root: hasFixedPaths ? undefined : root, secrets });
    if (leak) {
      const where = `the value of ${leak.name} in ${readable(leak.path)}`;
      throw new Error(`prepare left ${where}, where the agent could read it. Remove it at the end of the command`);
    }
    const touched = [...written, ...removed];
    const expects = [...touched, ...foldersOf(touched)].map((path): [string, string | null] => [path, source.at(path)]);
    const { commit } = task.workspace.git ?? {};
    return { run: prepare.run, task: task.id, commit, bytes, written, removed, expects, root, namingRoot };
  });
}

async function run(trial: Trial, { run, timeout_seconds }: Prepare, env: Record<string, string>): Promise<void> {
  const result = await runCommand(trial, run, { timeoutSeconds: timeout_seconds, env }).catch((cause: unknown) => {
    throw new Error(`prepare failed: ${messageOf(cause)}`, { cause });
  });
  const failure = failureOf(trial, run, result, timeout_seconds);
  if (failure) throw new Error(`prepare failed: ${failure}`);
}
