import { mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isAllowed } from '../../plan/scope/allowlist.js';
import { readEvents } from '../../records/store/log.js';
import { wholeEvents } from '../../records/transcript/read.js';
import type { GradingContext } from '../../spec/spi/evaluator.js';
import type { ModelAccess } from '../../spec/spi/model-access.js';
import { overlay } from '../../system/files/copy.js';
import { locate, makeFolder, readText } from '../../system/files/workspace.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';
import { mapStrings, type Reveal } from '../events/originals.js';
import type { SnapshotWork } from '../snapshot/content.js';
import { givenWorkspace } from '../workspace/given.js';
import type { Baseline } from '../workspace/prepare.js';
import { runCommand } from './commands.js';
import { GIVEN_HOME, givenHomeCopy, graderFolders, keepsMachineState } from './home.js';

export type Work = SnapshotWork &
  Pick<GradingContext, 'skills'> & {
    baseline: Baseline;
    /** The folder with the agent's events, where that is not the one for this grading's evidence. */
    eventsDir?: string;
    /** Unset when regrading. Only the secrets of the variables in `agent.env` can then be restored. */
    unredacted?: { answer: string; reveal: Reveal };
  };

/** The context that a task's evaluators share. Each evaluator's controls are added to it. */
export type SharedContext = Omit<GradingContext, 'control' | 'solutionChanges'>;

export function gradingContext(
  trial: Trial,
  { baseline, unredacted, eventsDir = trial.dir, ...work }: Work,
  access: ModelAccess,
): SharedContext {
  const { task, redactor } = trial;
  const { workspace } = trial.folders;
  const overlaid: string[] = [];
  let ownFolders: Promise<Record<string, string>> | undefined;
  const restore = (text: string): string => redactor.restore(text, task.agent.env ?? []);
  async function* revealed<Item>(items: AsyncIterable<Item>): AsyncIterable<Item> {
    for await (const item of items) yield unredacted ? unredacted.reveal(item) : mapStrings(item, restore);
  }
  return {
    ...work,
    ...access,
    answer: unredacted?.answer ?? restore(work.answer),
    trial: trial.identity,
    prompt: [
      task.arm_prompt?.original ?? task.prompt,
      task.user?.goal,
      ...(task.follow_ups ?? []).map(({ prompt }) => prompt),
    ]
      .filter(Boolean)
      .join('\n\n'),
    taskDir: task.dir,
    workspace,
    evidenceDir: trial.dir,
    evaluatorCount: task.evaluation.length,
    keepsMachineState: keepsMachineState(task),
    events: () => revealed(readEvents(eventsDir)),
    shellOutputs: () => revealed(shellOutputsOf(eventsDir)),
    hostPath: trial.sandbox.outside,
    locate: (path) => locate(workspace, path),
    readText: (path) => readText(workspace, path),
    readContainerText: (path) => trial.sandbox.readContainerText(path),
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
      if (options.home === 'agent') {
        // The copy takes time to make, so only a command that names it gets one.
        const isNamed = command.some((word) => word.includes(GIVEN_HOME));
        const env = isNamed ? await givenHomeCopy(trial, baseline.prepared) : {};
        return runCommand(trial, command, { ...options, env: { ...env, ...options.env } });
      }
      ownFolders ??= graderFolders(trial, baseline.prepared);
      return runCommand(trial, command, { ...options, env: { ...(await ownFolders), ...options.env } });
    },
    signal: trial.signal,
  };
}

async function* shellOutputsOf(trialDir: string): ReturnType<GradingContext['shellOutputs']> {
  for await (const event of wholeEvents(trialDir)) {
    if (event.type === 'tool_call' && event.name === 'Bash')
      yield { ordinal: event.ordinal, output: event.output ?? event.output_preview };
  }
}
