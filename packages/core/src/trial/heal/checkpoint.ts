import { chmodSync, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Trial } from '../../stages/context/trial.js';
import { MIRROR } from '../../stages/workspace/git-state.js';
import { copy } from '../../system/files/copy.js';
import { removeFolder } from '../../system/files/folders.js';
import { pathIn } from '../../system/files/manifest.js';

/** Copies of some folders, by which all that was done to them since can be undone. */
class Checkpoint {
  private failure: unknown = new Error('no copy of the folders was taken');

  constructor(
    private readonly folders: readonly string[],
    private readonly store: string,
  ) {}

  /** It never throws, since the attempt that it interrupts must be graded all the same. `restore` does instead. */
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
  /** HOME and TMPDIR as the setup left them. bench writes the next harness's files there, and would follow an agent's links. */
  surroundings: Checkpoint;
  /** The workspace as the last agent whose work counts left it, before any grader ran. */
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
