import { join, resolve } from 'node:path';
import { readText } from '../load/text.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import type { TrialFolders } from './folders.js';

/** What a prepared workspace needs from outside itself, which a sandbox must let through. */
export function sharedFolders(task: ResolvedTask, folders: TrialFolders): { readable: string[]; writable: string[] } {
  const { git } = task.workspace;
  // All that a worktree writes goes to its mirror, in the trial's HOME.
  return {
    readable: git?.worktree ? objectFolders(join(git.gitDir, 'objects')) : [],
    writable: folders.store ? [folders.store] : [],
  };
}

/** A repository may itself borrow objects from others. */
export function objectFolders(first: string): string[] {
  const folders = new Set([first]);
  for (const folder of folders) {
    const read = readText(join(folder, 'info/alternates'));
    const lines = 'text' in read ? read.text.split('\n') : [];
    for (const line of lines) if (line && !line.startsWith('#')) folders.add(resolve(folder, line));
  }
  return [...folders];
}
