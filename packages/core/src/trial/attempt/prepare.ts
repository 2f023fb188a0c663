import type { Trial } from '../../stages/context/trial.js';
import type { Ending } from '../../stages/launch/ending.js';
import { type Baseline, prepareWorkspace } from '../../stages/workspace/prepare.js';
import { endingAfter } from './attempt.js';

/** The workspace as the agent is given it, or how the trial ended instead. */
type Prepared = { baseline: Baseline; ending?: undefined } | { baseline?: undefined; ending: Ending };

/** The first step: makes the workspace, starts the task's server and runs the setup hook. It never throws. */
export async function prepare(trial: Trial): Promise<Prepared> {
  try {
    trial.signal.throwIfAborted();
    return { baseline: await prepareWorkspace(trial) };
  } catch (error) {
    return { ending: endingAfter(trial, error, 'setup_failed') };
  }
}
