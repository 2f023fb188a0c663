import type { Trial } from '../trial/trial.js';
import type { Observation } from './observer.js';

/** A path that one of the agent's processes opened for reading, or tried to. */
export interface ObservedRead {
  /** Absolute, with links resolved as they were at that moment. */
  path: string;
  /** A folder is opened to list it. */
  kind: 'file' | 'folder';
  succeeded: boolean;
  /** The command line of the process. */
  by: string;
}

/** In memory, since an agent with no sandbox could write to the stored copy. */
const observations = new WeakMap<Trial['identity'], Observation>();

export function keepObservation({ identity }: Trial, observation: Observation): void {
  observations.set(identity, observation);
}

/** What `policy.observe: syscalls` saw, less what the harness and the product's commands opened for themselves. */
export async function observedReads({ identity }: Trial): Promise<ObservedRead[] | undefined> {
  return observations.get(identity)?.reads;
}

/** Why the agent may have read more than `observedReads` tells. Such a trial is never clean. */
export function observationGap({ identity }: Trial): string | undefined {
  return observations.get(identity)?.gap;
}
