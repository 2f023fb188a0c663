import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../../host/host.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { ModelAccess } from '../../spec/spi/model-access.js';
import type { Trial } from '../../stages/context/trial.js';
import { failureOf } from '../../stages/grade/command-failure.js';
import { runCommand } from '../../stages/grade/commands.js';
import { gradingContext, type SharedContext } from '../../stages/grade/context.js';
import { findChanges, recordChanges } from '../../stages/workspace/changes.js';
import { prepareWorkspace } from '../../stages/workspace/prepare.js';
import { overlay } from '../../system/files/copy.js';
import { withUnrecordedTrial } from '../lifecycle/lifecycle.js';
import { preparedFor } from '../prepare/prepared.js';

/** Work that no agent did: a command's, or some files laid over the workspace. */
export interface StagedWork {
  files?: string;
  run?: readonly string[];
  answer?: string;
  /** Changes the result further. It gets the paths that have been written so far. */
  alter?(workspace: string, written: readonly string[]): void;
}

/** Undefined when the task has none. */
export function solutionOf({
  solution: files,
  solution_run: run,
  solution_answer: answer,
}: ResolvedTask): StagedWork | undefined {
  return files || run || answer !== undefined ? { files, run, answer } : undefined;
}

/**
 * Gives `use` a trial of its own that is ready to be graded, and stores nothing. `crash` says how the work's command
 * failed, if it did. That alone is no fault, since only the evaluators decide.
 */
export function withStagedWork<Result>(
  host: Host,
  task: ResolvedTask,
  { work, signal }: { work: StagedWork; signal?: AbortSignal },
  use: (trial: Trial, context: SharedContext, crash: string | undefined) => Promise<Result>,
): Promise<Result> {
  return withUnrecordedTrial(host, task, signal, async (trial) => {
    const { folders } = trial;
    writeFileSync(join(trial.dir, 'prompt.md'), host.redactor.text(task.prompt));
    for (const name of ['stdout.log', 'stderr.log', 'events.jsonl']) writeFileSync(join(trial.dir, name), '');
    const baseline = await prepareWorkspace(trial, await preparedFor(host, task, signal));
    const crash = work.run && (await solve(trial, work.run));
    if (work.files && !work.run) await overlay(work.files, folders.workspace);
    if (work.alter) {
      const { changes } = await findChanges(baseline, folders.workspace);
      work.alter(
        folders.workspace,
        changes.flatMap(({ path, kind }) => (kind === 'deleted' ? [] : path)),
      );
    }
    const { found } = await recordChanges(baseline, folders, join(trial.dir, 'changes.patch'), host.redactor);
    const result = await use(
      trial,
      gradingContext(trial, { answer: work.answer ?? '', baseline, ...found }, withoutModel(host)),
      crash,
    );
    trial.signal.throwIfAborted();
    await trial.server?.assertAlive();
    return result;
  });
}

/** Runs `solution_run` with the agent's timeout. Returns how it failed, if it did. */
async function solve(trial: Trial, run: readonly string[]): Promise<string | undefined> {
  const { solution, solution_at, limits } = trial.task;
  const fresh = solution && solution_at ? { [solution_at]: solution } : undefined;
  const result = await runCommand(trial, run, { timeoutSeconds: limits.timeout_seconds, fresh });
  const failure = failureOf(trial, run, result, limits.timeout_seconds);
  if (result.timedOut) throw new Error(failure);
  return failure;
}

/** Refuses model calls, in case an evaluator uses a model that it did not declare. */
function withoutModel({ redactor }: Host): ModelAccess {
  return {
    mock: true,
    connect: () => Promise.reject(new Error('no model is called on work that no agent did')),
    redact: (text) => redactor.text(text),
  };
}
