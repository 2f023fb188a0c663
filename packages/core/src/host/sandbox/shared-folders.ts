import { join } from 'node:path';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { TrialFolders } from '../../system/files/folders.js';
import { objectFolders } from '../../system/git/repository.js';

/** What a prepared workspace needs from outside itself, which a sandbox must let through. */
export function sharedFolders(task: ResolvedTask, folders: TrialFolders): { readable: string[]; writable: string[] } {
  const { git } = task.workspace;
  // All that a worktree writes goes to its mirror, in the trial's HOME.
  return {
    readable: git?.worktree ? objectFolders(join(git.gitDir, 'objects')) : [],
    writable: folders.store ? [folders.store] : [],
  };
}
