// Overlay mounts. A trial's folder shows large folders without a copy, and what is written to it goes elsewhere.
import { execFile } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { addFolder, type Layer } from '../system/files/layer.js';
import { type KnownFolders, pathIn } from '../system/files/manifest.js';
import { containsPath } from '../system/files/paths.js';
import { textOrEmpty } from '../system/files/text.js';
import type { Environment } from '../system/processes/program.js';

/** The inode's own bits. The kernel puts the number of a layer's file system in the highest ones. */
const INODE_BITS = 32;

/** In turn: folders can be renamed, inodes keep their numbers, and unmounting does not wait for the disk. */
const FEATURES = 'redirect_dir=on,xino=auto,volatile,index=off,metacopy=off';

const storeOf = (root: string): string => join(root, 'overlays');

/** Whether bench is the machine's own root. That of a user namespace gets an overlay in which no folder can be renamed. */
export function canMount(): boolean {
  return process.geteuid?.() === 0 && /^\s*0\s+0\s+4294967295\s*$/.test(textOrEmpty('/proc/self/uid_map'));
}

/** The layers that could not be mounted, so that later trials do not try again. */
const refused = new WeakSet<Layer>();

/**
 * Shows the layers, the uppermost first, under what the folder `place` holds already. The mount is this machine's and
 * not a sandbox's, so hooks and evaluators see the same files as the agent.
 * @param root the trial's folder, which keeps what is written
 * @returns a quick way to list the folder. Undefined, with nothing changed, where nothing can be mounted
 */
export async function mountLayers(
  layers: readonly Layer[],
  { place, root, env }: { place: string; root: string; env: Environment },
): Promise<KnownFolders | undefined> {
  if (layers.length === 0 || layers.some((layer) => refused.has(layer))) return undefined;
  mkdirSync(storeOf(root), { recursive: true });
  const cwd = mkdtempSync(`${storeOf(root)}/`);
  const upper = join(cwd, 'upper');
  for (const [index, { dir }] of layers.entries()) symlinkSync(dir, join(cwd, String(index)));
  renameSync(place, upper);
  mkdirSync(place);
  mkdirSync(join(cwd, 'work'));
  // The paths are relative, since the options have no way to write some names.
  const options = `lowerdir=${[...layers.keys()].join(':')},upperdir=upper,workdir=work,${FEATURES}`;
  if (await succeeds('mount', ['-t', 'overlay', 'overlay', '-o', options, place], env, cwd))
    return unchangedFolders(layers, place, upper);
  rmdirSync(place);
  renameSync(upper, place);
  for (const layer of layers) refused.add(layer);
  return undefined;
}

/** Any change below a folder makes that folder in `upper`. One that is not there is therefore as its layer has it. */
function unchangedFolders(layers: readonly Layer[], place: string, upper: string): KnownFolders {
  const inodeAt = (dir: string, path: string): bigint =>
    BigInt.asUintN(INODE_BITS, lstatSync(pathIn(dir, path), { bigint: true }).ino);
  return (path, tree) => {
    const [layer, other] = layers.filter(({ folders }) => folders.has(`${path}/`));
    if (!layer || other || existsSync(pathIn(upper, path))) return false;
    // A folder above may have been renamed, so that the path now shows another folder of the layer.
    if (inodeAt(place, path) !== inodeAt(layer.dir, path)) return false;
    addFolder(layer, `${path}/`, tree);
    return true;
  };
}

/**
 * Unmounts the overlays in a trial's folder, also those of a bench that was killed.
 * @throws when one stays
 */
export async function unmountAll(root: string, env: Environment): Promise<void> {
  if (!existsSync(storeOf(root))) return;
  const places = textOrEmpty('/proc/self/mountinfo')
    .split('\n')
    .map((line) => line.split(' ')[4] ?? '')
    .map((path) => path.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8))))
    .filter((path) => containsPath(root, path));
  for (const place of places.reverse()) {
    if (!(await succeeds('umount', ['-l', place], env))) throw new Error(`${place} could not be unmounted`);
  }
}

function succeeds(program: string, args: string[], { PATH }: Environment, cwd = '/'): Promise<boolean> {
  return new Promise((resolve) => execFile(program, args, { cwd, env: { PATH } }, (error) => resolve(!error)));
}
