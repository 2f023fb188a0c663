import { constants, cpSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Mount } from '../../../spec/spi/sandbox.js';
import { containsPath, pathAndParents } from '../../../system/files/paths.js';

/** Where graders find the task's folder. It is mounted empty, since a running container takes no new mount. */
export const GRADING_DIR = '/.bench/task';

/** One field of comma-separated values, as `--mount` takes them. */
const field = (text: string): string => `"${text.replaceAll('"', '""')}"`;

export function bindFlag(source: string, target: string, access: 'read' | 'write'): string {
  return `--mount=type=bind,${field(`source=${source}`)},${field(`target=${target}`)}${access === 'read' ? ',readonly' : ''}`;
}

/** To hide a folder, an empty one from `scratch` is mounted over it, with the mount points and links needed below. */
export function mountFlags(mounts: readonly Mount[], scratch: string): string[] {
  const blank = join(scratch, 'blank');
  writeFileSync(blank, '');
  const emptyFolders = new Map<string, string>();
  return mounts.flatMap((mount, index) => {
    const { type, path } = mount;
    const above = mounts.slice(0, index).findLast((other) => containsPath(other.path, path));
    const emptyAbove = above && emptyFolders.get(above.path);
    if (above && emptyAbove) createMountPoint(mount, emptyAbove + path.slice(above.path.length));
    if (type === 'link') return [];
    if (type === 'read') return bindFlag(path, path, type);
    if (type === 'write') return bindFlag(mount.source ?? path, path, type);
    if (type === 'hide_file') return bindFlag(blank, path, 'read');
    const empty = join(scratch, `empty-${index}`);
    mkdirSync(empty);
    emptyFolders.set(path, empty);
    return bindFlag(empty, path, 'read');
  });
}

function createMountPoint(mount: Mount, place: string): void {
  mkdirSync(dirname(place), { recursive: true });
  if (mount.type === 'link') symlinkSync(mount.target, place);
  else if (statSync(mount.path).isDirectory()) mkdirSync(place, { recursive: true });
  else writeFileSync(place, '');
}

/** Copies the parts of a folder that the mounts make readable. */
export function copyVisible(folder: string, mounts: readonly Mount[], destination: string): void {
  const types = new Map(mounts.map(({ path, type }) => [path, type]));
  const onTheWay = new Set(
    mounts.flatMap(({ type, path }) => (type === 'read' || type === 'link' ? pathAndParents(path) : [])),
  );
  const isVisible = (path: string): boolean =>
    types.get(pathAndParents(path).find((above) => types.has(above)) ?? '') === 'read';
  cpSync(folder, destination, {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
    filter: (path) => onTheWay.has(path) || isVisible(path),
  });
}
