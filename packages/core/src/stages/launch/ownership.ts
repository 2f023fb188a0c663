import { chmodSync, chownSync, lchownSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { inside, type TrialFolders } from '../../system/files/folders.js';
import type { User } from '../../system/processes/user.js';

/** A longer path cannot be passed to the system, so that entry keeps its owner. Root can still remove it. */
const PATH_MAX = process.platform === 'linux' ? 4096 : 1024;

/**
 * Gives the agent's folders to the user who runs it. The trial's root stays bench's, so that the user cannot put a
 * link in their place.
 * @returns a function that restores the owner after the agent exits, since git refuses another user's repository
 */
export function chownFolders({ root, workspace, home, temp, store }: TrialFolders, user: User): () => void {
  const { uid, gid } = statSync(root);
  const dirs = [workspace, home, temp, store ?? []].flat().map((dir) => Buffer.from(dir));
  for (const dir of dirs) transfer(dir, uid, user);
  chownSync(root, uid, user.gid);
  chmodSync(root, 0o750);
  return () => {
    chmodSync(root, 0o700);
    for (const dir of dirs) transfer(dir, user.uid, { uid, gid });
  };
}

/** Changes owners recursively. Follows no link, and skips another owner's hard links. Names need not be UTF-8. */
function transfer(path: Buffer, from: number, to: User): void {
  if (path.length >= PATH_MAX) return;
  const stats = lstatSync(path);
  if (stats.uid === from) lchownSync(path, to.uid, to.gid);
  if (!stats.isDirectory()) return;
  for (const name of readdirSync(path, 'buffer')) transfer(inside(path, name), from, to);
}
