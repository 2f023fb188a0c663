import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../system/errors.js';
import { ownerOf, removeFolder } from '../system/files/folders.js';
import { hasDied } from '../system/files/owner.js';
import { namesIn } from '../system/files/paths.js';
import { unmountAll } from './overlay.js';

/** Removes the trial folders that a killed bench process left behind. Those of a running process stay. */
export async function removeLeftovers(workspacesDir: string): Promise<void> {
  for (const name of namesIn(workspacesDir)) {
    const owner = ownerOf(name);
    if (!owner || !hasDied(owner)) continue;
    const root = join(workspacesDir, name);
    try {
      const stats = lstatSync(root, { throwIfNoEntry: false });
      if (stats?.isDirectory() && stats.uid === process.geteuid?.()) {
        await unmountAll(root, process.env);
        removeFolder(root);
      }
    } catch (error) {
      process.emitWarning(`${root}, left by an earlier run, could not be removed: ${messageOf(error)}`);
    }
  }
}
