import type { ResolvedTask } from '../resolve/resolved.js';
import type { TrialFolders } from './folders.js';

/** What a prepared workspace needs from outside itself, which a sandbox must let through. */
export function sharedFolders(_task: ResolvedTask, _folders: TrialFolders): { readable: string[]; writable: string[] } {
  return { readable: [], writable: [] };
}
