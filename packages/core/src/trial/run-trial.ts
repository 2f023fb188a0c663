import { resolve } from 'node:path';
import { prepareHost } from '../host/host.js';
import { removeLeftovers } from '../host/leftovers.js';
import { createRegistry } from '../plan/registry/registry.js';
import { withHops } from '../plan/settings/resolved.js';
import { resolveTask } from '../plan/task.js';
import { planWarnings } from '../plan/warnings.js';
import { newRunId, trialDirOf } from '../records/store/store.js';
import type { TaskInput } from '../spec/schema/task.js';
import type { ScriptedModel } from '../spec/spi/mock.js';
import type { Plugin } from '../spec/spi/plugin.js';
import type { ModelPrice } from '../spec/spi/usage.js';
import type { TrialResult } from '../spec/stored/result.js';
import { executeTrial } from './execute.js';

export interface RunTrialOptions {
  /** The path of a task file, or an object of that file's shape whose paths are relative to the current folder. */
  task: string | TaskInput;
  /** For a task with a `dataset`: the row to run, by its name, its number when rows have none, or its task's id. */
  row?: string | number;
  /** They bring the task's harness, and any evaluator that is not built in. */
  plugins: readonly Plugin[];
  /** The evidence goes to `RUN_ID/trials/TASK/default/1` under this folder. Default: `.bench/results`. */
  resultsDir?: string;
  /** A folder outside any repository. Default: the system's temporary folder. */
  workspacesDir?: string;
  /** Plays the task's `mock` steps in place of a real model: `scriptedModel` of `@bench/mock-model`. */
  mockLlm?: ScriptedModel;
  /** By model name, for a harness that reports no cost. */
  prices?: Record<string, ModelPrice>;
  /** For a task with a `server`: `start` it for the trial, or give the `port` or `url` of one that runs. */
  server?: { start?: boolean; port?: number; url?: string };
  /** Aborting stops the agent, and the outcome is `cancelled`. */
  signal?: AbortSignal;
}

/**
 * Checks one task against its harness's contract, runs it once, and resolves to the contents of `result.json`.
 * A crash, a timeout or a provider's error is an outcome, not an exception.
 * @throws {@link HarnessContractError} for a setting that the harness cannot honour
 * @throws {@link TaskResolutionError} for any other fault in the task, or a harness that is not installed
 * @throws {@link PluginError} for a malformed plugin
 */
export async function runTrial(options: RunTrialOptions): Promise<TrialResult> {
  const { row, mockLlm, workspacesDir, prices = {}, server, signal } = options;
  const registry = createRegistry(options.plugins);
  const task = resolveTask(options.task, { registry, cwd: process.cwd(), mock: Boolean(mockLlm), row });
  for (const warning of planWarnings([task])) process.emitWarning(warning);
  const resultsDir = resolve(options.resultsDir ?? '.bench/results');
  const host = await prepareHost({
    tasks: withHops([task]),
    registry,
    env: process.env,
    prices,
    workspacesDir,
    resultsDir,
    server,
    mockLlm,
  });
  await removeLeftovers(host.workspacesDir);
  const runDir = resolve(resultsDir, newRunId());
  const trialDir = trialDirOf(runDir, { task_id: task.id, arm: task.arm, trial: 1 });
  return executeTrial(host, task, { number: 1, trialDir, signal });
}
