import type { Withholder } from '../sandbox/view/withheld.js';
import type { Installation } from './program.js';
import type { RepositoryState } from './repository.js';

/** What a worker's host is told, since it has one task of a plan, and only a copy of that task's files. */
export interface Shipped extends Withholder {
  /** The folder of that copy. */
  tree: string;
  /** A text with the coordinator's paths in place of the copy's. */
  original(text: string): string;
  /** Of the checkout that the task came from. */
  repository: RepositoryState;
  /** Shared by the worker's hosts, so that each program is asked for its version once. */
  installations: Map<string, Promise<Installation>>;
}
