import { chmodSync, constants, lstatSync, lutimesSync, readdirSync, writeFileSync } from 'node:fs';
import { addedBy } from '../../plan/settings/arm-view.js';
import type { ArmFiles } from '../../plan/settings/resolved.js';
import { copy } from '../../system/files/copy.js';
import { removeFolder } from '../../system/files/folders.js';
import { namedBy } from '../../system/files/globs.js';
import { type BytePath, foldersOf, parentOf, pathIn, readable, type Tree } from '../../system/files/manifest.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';
import { commitArmFiles } from './arm-commit.js';
import { makeFoldersAbove } from './folders-above.js';
import { type Prepared, writtenBy } from './prepared.js';

/** Removes what the arm removes, then writes its overlay and its files. No link is followed. */
export async function applyArmFiles(
  trial: Trial,
  arm: ArmFiles,
  { list, prepared }: { list(): Promise<Tree>; prepared?: Prepared },
): Promise<void> {
  const { workspace } = trial.folders;
  const stands = prepared?.hadArmFiles ? touchedBy(prepared) : () => false;
  const isNamed = namedBy(arm.remove ?? []);
  if (arm.remove) removeAll(workspace, await list(), (path) => isNamed(path) && !stands(path));

  const added = addedBy(arm);
  // Make and Cargo would take an older file for one that has been built already.
  const now = new Date();
  for (const [path, { file, text }] of added) {
    if (stands(path)) continue;
    const place = pathIn(workspace, path);
    const obstacle = makeFoldersAbove(workspace, path);
    if (obstacle) throw new Error(`the arm writes into ${readable(obstacle)}, which is a file or a link`);
    const old = lstatSync(place, { throwIfNoEntry: false });
    removeFolder(place);
    if (file) await copy(file, place, constants.S_IWUSR);
    else {
      const mode = old?.isFile() ? old.mode : undefined;
      writeFileSync(place, trial.sandbox.inside(fillPlaceholders(trial, text)), { mode });
    }
    lutimesSync(place, now, now);
  }
  await commitArmFiles(trial, (path) => isNamed(path) || [path, ...foldersOf([path])].some((at) => added.has(at)));
}

/** Where `prepare` started with the arm's files, what it did to them stands. */
function touchedBy(prepared: Prepared): (path: BytePath) => boolean {
  const isInside = writtenBy({ ...prepared, written: [...prepared.written, ...prepared.removed] });
  const above = foldersOf(prepared.written);
  return (path) => isInside(path) || above.has(path);
}

/** A folder that this leaves empty goes too, as in git. */
function removeAll(workspace: string, tree: Tree, isRemoved: (path: BytePath) => boolean): void {
  const paths = new Set([...tree.others.keys(), ...tree.manifest.keys()].filter((path) => path && isRemoved(path)));
  const remove = (path: BytePath): void => {
    const parent = parentOf(path);
    const folder = pathIn(workspace, parent);
    chmodSync(folder, lstatSync(folder).mode | constants.S_IRWXU);
    removeFolder(pathIn(workspace, path));
    if (parent && readdirSync(folder).length === 0) remove(parent);
  };
  for (const path of paths) if (![...foldersOf([path])].some((folder) => paths.has(folder))) remove(path);
}
