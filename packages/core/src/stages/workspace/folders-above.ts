import { chmodSync, constants, lstatSync, mkdirSync } from 'node:fs';
import { type BytePath, foldersOf, pathIn } from '../../system/files/manifest.js';

/** Makes the folders above a path, each writable. It stops at a file or link in the way, and returns that. */
export function makeFoldersAbove(workspace: string, path: BytePath): BytePath | undefined {
  for (const folder of [...foldersOf([path])].reverse()) {
    const place = pathIn(workspace, folder);
    const stats = lstatSync(place, { throwIfNoEntry: false });
    if (!stats) mkdirSync(place);
    else if (!stats.isDirectory()) return folder;
    else if (!(stats.mode & constants.S_IWUSR)) chmodSync(place, stats.mode | constants.S_IWUSR);
  }
  return undefined;
}
