import { mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readEvents } from '../records/log.js';
import { isAllowed } from '../resolve/allowlist.js';
import type { GradingContext } from '../spi/evaluator.js';
import type { ModelAccess } from '../spi/model-access.js';
import { fillPlaceholders } from '../trial/placeholders.js';
import type { Trial } from '../trial/trial.js';
import { overlay } from '../workspace/copy.js';
import { locate, makeFolder, readText } from '../workspace/files.js';
import { givenWorkspace } from '../workspace/given.js';
import type { Baseline } from '../workspace/prepare.js';
import { runCommand } from './commands.js';

export type Work = Pick<GradingContext, 'answer' | 'changes' | 'ignoredChanges' | 'skills'> & {
  baseline: Baseline;
  /** It is a repair agent's, and not the first attempt. */
  repaired?: boolean;
};

export function gradingContext(trial: Trial, { baseline, ...work }: Work, access: ModelAccess): GradingContext {
  const { task } = trial;
  const { workspace } = trial.folders;
  const overlaid: string[] = [];
  return {
    ...work,
    ...access,
    answer: trial.host.redactor.restore(work.answer, task.agent.env ?? []),
    trial: trial.identity,
    prompt: task.prompt,
    taskDir: task.dir,
    workspace,
    evidenceDir: trial.dir,
    events: () => readEvents(trial.dir),
    locate: (path) => locate(workspace, path),
    readText: (path) => readText(workspace, path),
    readContainerText: (path) => trial.enclosure.readContainerText(path),
    given: givenWorkspace(baseline, trial.folders, overlaid),
    makeTempDir() {
      makeFolder(trial.folders.root, 'tmp');
      return mkdtempSync(join(trial.folders.temp, 'grading-'));
    },
    overlay(folder) {
      overlaid.push(resolve(task.dir, folder));
      return overlay(resolve(task.dir, folder), workspace);
    },
    async run(command, options) {
      const [program = ''] = command;
      if (!isAllowed(task, fillPlaceholders(trial, program), workspace)) {
        throw new Error(`"${program}" is not in command_allowlist`);
      }
      return runCommand(trial, command, options);
    },
    signal: trial.signal,
  };
}
