// Overlay mounts. A trial's folder shows large folders without a copy, and what is written to it goes elsewhere.
import { execFile } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmdirSync, symlinkSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProcess } from '../processes/process.js';
import { type Environment, findProgram } from '../processes/program.js';
import { removeFolder } from './folders.js';
import { addFolder, type Layer } from './layer.js';
import { type KnownFolders, pathIn } from './manifest.js';
import { containsPath } from './paths.js';
import { textOrEmpty } from './text.js';

const FUSE_POLLS = 2000;
const FUSE_POLL_MS = 5;

/** The inode's own bits. The kernel puts the number of a layer's file system in the highest ones. */
const INODE_BITS = 32;

interface MountRequest {
  place: string;
  /** The folder that the paths in `options` start from. They are relative, since the syntax has no room for some names. */
  cwd: string;
  options: string;
  env: Environment;
}

const storeOf = (root: string): string => join(root, 'overlays');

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
  if (process.platform !== 'linux' || layers.length === 0 || layers.some((layer) => refused.has(layer)))
    return undefined;
  mkdirSync(storeOf(root), { recursive: true });
  const cwd = mkdtempSync(`${storeOf(root)}/`);
  const upper = join(cwd, 'upper');
  for (const [index, { dir }] of layers.entries()) symlinkSync(dir, join(cwd, String(index)));
  renameSync(place, upper);
  mkdirSync(place);
  const options = `lowerdir=${[...layers.keys()].join(':')},upperdir=upper,workdir=work`;
  for (const mount of [withKernel, withFuse]) {
    removeFolder(join(cwd, 'work'));
    mkdirSync(join(cwd, 'work'));
    if (await mount({ place, cwd, options, env })) return unchangedFolders(layers, place, upper);
  }
  rmdirSync(place);
  renameSync(upper, place);
  for (const layer of layers) refused.add(layer);
  return undefined;
}

async function withKernel({ place, cwd, options, env }: MountRequest): Promise<boolean> {
  // The root of a user namespace may mount an overlay too, but one in which a removed folder cannot be made again.
  if (process.geteuid?.() !== 0 || !/^\s*0\s+0\s+4294967295\s*$/.test(textOrEmpty('/proc/self/uid_map'))) return false;
  // In turn: folders can be renamed, inodes keep their numbers, and unmounting does not wait for the disk.
  const features = 'redirect_dir=on,xino=auto,volatile,index=off,metacopy=off';
  return succeeds('mount', ['-t', 'overlay', 'overlay', '-o', `${options},${features}`, place], env, cwd);
}

async function withFuse({ place, cwd, options, env }: MountRequest): Promise<boolean> {
  const command = findProgram('fuse-overlayfs', env);
  if (!command) return false;
  const { dev } = await stat(place);
  const ignore = (): void => {};
  // In the foreground, so that it ends with bench. It also exits when the folder is unmounted.
  const server = await startProcess({
    command,
    args: ['-f', '-o', `${options},fsync=0`, place],
    cwd,
    env: { PATH: env.PATH ?? '' },
    contained: true,
    onStdout: ignore,
    onStderr: ignore,
  });
  let hasEnded = false;
  const end = (): void => {
    hasEnded = true;
  };
  server.finished.then(end, end);
  for (let poll = 0; poll < FUSE_POLLS && !hasEnded; poll++) {
    if ((await stat(place)).dev !== dev) return true;
    await sleep(FUSE_POLL_MS);
  }
  server.terminate();
  return false;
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
    const isUnmounted =
      process.geteuid?.() === 0
        ? await succeeds('umount', ['-l', place], env)
        : await succeeds('fusermount3', ['-uz', place], env);
    if (!isUnmounted) throw new Error(`${place} could not be unmounted`);
  }
}

function succeeds(program: string, args: string[], { PATH }: Environment, cwd = '/'): Promise<boolean> {
  return new Promise((resolve) => execFile(program, args, { cwd, env: { PATH } }, (error) => resolve(!error)));
}
