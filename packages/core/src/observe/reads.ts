import type { Trial } from '../trial/trial.js';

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

/** What `policy.observe: syscalls` saw, less what the harness and the product's commands opened for themselves. */
export async function observedReads(_trial: Trial): Promise<ObservedRead[] | undefined> {
  return undefined;
}
