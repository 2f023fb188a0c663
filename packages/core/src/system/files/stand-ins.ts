import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync } from 'node:fs';
import { copy } from './copy.js';
import { inside, removeFolder } from './folders.js';

const OWNER_MAY_CHANGE = 0o700;

function moveEntries(from: string, to: string): void {
  for (const name of readdirSync(from, 'buffer')) {
    const [source, destination] = [inside(from, name), inside(to, name)];
    const stats = lstatSync(source);
    // Moving a folder writes its link to its parent.
    if (stats.isDirectory()) chmodSync(source, stats.mode | OWNER_MAY_CHANGE);
    renameSync(source, destination);
    if (stats.isDirectory()) chmodSync(destination, stats.mode);
  }
}

/**
 * Runs `work` while the folders hold copies of their entries, and then puts the entries themselves back. So nothing that
 * `work` wrote is left, and a paused process finds its open files and its working folder as they were.
 */
export async function withStandIns<Result>(folders: readonly string[], work: () => Promise<Result>): Promise<Result> {
  const [folder, ...others] = folders;
  if (!folder) return work();
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return withStandIns(others, work);
  const aside = `${folder}.aside`;
  chmodSync(folder, stats.mode | OWNER_MAY_CHANGE);
  mkdirSync(aside);
  moveEntries(folder, aside);
  try {
    await copy(aside, folder);
    return await withStandIns(others, work);
  } finally {
    chmodSync(folder, OWNER_MAY_CHANGE);
    for (const name of readdirSync(folder, 'buffer')) removeFolder(inside(folder, name));
    moveEntries(aside, folder);
    rmdirSync(aside);
    chmodSync(folder, stats.mode);
  }
}
