import { chmodSync, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Trial } from '../../stages/context/trial.js';
import { copy } from '../../system/files/copy.js';
import { MIRROR, removeFolder } from '../../system/files/folders.js';
import { pathIn } from '../../system/files/manifest.js';

/** Saved copies of some folders, from which later changes to them can be undone. */
class Checkpoint {
  private failure: unknown = new Error('no copy of the folders was taken');

  constructor(
    private readonly folders: readonly string[],
    private readonly store: string,
  ) {}

  /** Never throws, since the attempt must still be graded. `restore` throws the failure instead. */
  async save(): Promise<void> {
    try {
      removeFolder(this.store);
      mkdirSync(this.store, { recursive: true });
      for (const [index, folder] of this.folders.entries()) {
        if (isFolder(folder)) await copy(folder, this.copyOf(index));
        else mkdirSync(this.copyOf(index));
      }
      this.failure = undefined;
    } catch (error) {
      this.failure = error;
    }
  }

  /** The folders themselves stay, since a container or a server may have them open. */
  async restore(): Promise<void> {
    if (this.failure) throw this.failure;
    for (const [index, folder] of this.folders.entries()) {
      if (isFolder(folder)) {
        chmodSync(folder, lstatSync(folder).mode | 0o700);
        for (const name of readdirSync(folder, 'latin1')) removeFolder(pathIn(folder, name));
      } else {
        removeFolder(folder);
      }
      await copy(this.copyOf(index), folder);
    }
  }

  private copyOf(index: number): string {
    return join(this.store, String(index));
  }
}

function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** What a hop of healing starts from. */
export interface Checkpoints {
  /** HOME and TMPDIR after setup. Restored so that bench follows no agent's link when it writes a hop's files. */
  surroundings: Checkpoint;
  /** The workspace after the first attempt or the latest repair, before any grader ran. */
  work: Checkpoint;
}

export function checkpointsOf({ task, folders, server }: Trial): Checkpoints {
  const { workspace, home, temp, scratch, store } = folders;
  // A worktree's commits and index are part of the work, though they are kept in HOME.
  const history = task.workspace.git?.worktree ? [join(home, MIRROR)] : [];
  // A server's files cannot be swapped while it runs.
  const state = store && !server ? [store] : [];
  return {
    surroundings: new Checkpoint([home, temp], join(scratch, 'surroundings')),
    work: new Checkpoint([workspace, ...history, ...state], join(scratch, 'work')),
  };
}
