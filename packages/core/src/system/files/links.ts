import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';

const MAX_LINKS = 40;

/** What every command sees of a Linux system. /run is left out for its sockets, and /var for its data. */
export const SYSTEM_FOLDERS = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/opt', '/sys'],
  ...['/nix', '/gnu', '/snap', '/var/lib/dpkg', '/var/lib/rpm', '/var/lib/ca-certificates', '/var/cache/fontconfig'],
];

/** For normal absolute paths, and quicker than `isInside`: a view asks it very often. */
export function containsPath(folder: string, path: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/');
}

export const isSystem = (path: string): boolean => SYSTEM_FOLDERS.some((folder) => containsPath(folder, path));

/** A place where an image has files of its own. What is installed in /opt, or as an npm package, does not clash. */
export function isImages(path: string): boolean {
  return isSystem(path) && !path.startsWith('/opt/') && !path.includes('/node_modules/');
}

/** The path itself, then each folder above it. */
export function lineage(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...lineage(dirname(path))];
}

export interface Route {
  real: string;
  /** The symbolic links on the way, by their real places. */
  links: Map<string, string>;
}

/** Follows an absolute path as the kernel does. Undefined when it leads nowhere. */
export function trace(path: string): Route | undefined {
  const links = new Map<string, string>();
  const ahead = path.split('/');
  let real = '/';
  let followed = 0;
  try {
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      const next = join(real, name);
      if (next === real || !lstatSync(next).isSymbolicLink()) {
        real = next;
        continue;
      }
      if (++followed > MAX_LINKS) return undefined;
      const target = readlinkSync(next);
      links.set(next, target);
      ahead.unshift(...target.split('/'));
      if (target.startsWith('/')) real = '/';
    }
  } catch {
    return undefined;
  }
  return { real, links };
}
