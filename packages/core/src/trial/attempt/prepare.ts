import type { Host } from '../../host/host.js';
import { assertUnedited } from '../../plan/fingerprint.js';
import type { Trial } from '../../stages/context/trial.js';
import type { Ending } from '../../stages/launch/ending.js';
import { type Baseline, prepareWorkspace } from '../../stages/workspace/prepare.js';
import { preparedFor } from '../prepare/prepared.js';
import { endingAfter } from './attempt.js';

/** The workspace as the agent is given it, or how the trial ended instead. */
type Start = { baseline: Baseline; ending?: undefined } | { baseline?: undefined; ending: Ending };

/** The first step: makes the workspace, starts the task's server and runs the setup hook. It never throws. */
export async function prepare(trial: Trial, host: Host): Promise<Start> {
  try {
    trial.signal.throwIfAborted();
    await assertUnedited(host, trial.task);
    return { baseline: await prepareWorkspace(trial, await preparedFor(host, trial.task, trial.signal)) };
  } catch (error) {
    return { ending: endingAfter(trial, error, 'setup_failed') };
  }
}
