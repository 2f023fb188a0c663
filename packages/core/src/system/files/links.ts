import { lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { containsPath } from './paths.js';

const MAX_LINKS = 40;

/** The system folders that every sandboxed command sees. Left out are /run (sockets) and most of /var (data). */
export const SYSTEM_FOLDERS = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/opt', '/sys'],
  ...['/nix', '/gnu', '/snap', '/var/lib/dpkg', '/var/lib/rpm', '/var/lib/ca-certificates', '/var/cache/fontconfig'],
];

export const isSystem = (path: string): boolean => SYSTEM_FOLDERS.some((folder) => containsPath(folder, path));

/** Whether a container image has its own files at this path. Installs in /opt or node_modules do not clash. */
export function isImagePath(path: string): boolean {
  return isSystem(path) && !path.startsWith('/opt/') && !path.includes('/node_modules/');
}

export interface Route {
  real: string;
  /** The symbolic links that were followed: each link's real path, and its target. */
  links: Map<string, string>;
}

/**
 * Resolves an absolute path as the kernel does. Undefined when it does not exist or has too many links.
 * @param retarget changes each link's target before it is followed
 */
export function trace(path: string, retarget = (target: string): string => target): Route | undefined {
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
      const target = retarget(readlinkSync(next));
      links.set(next, target);
      ahead.unshift(...target.split('/'));
      if (target.startsWith('/')) real = '/';
    }
  } catch {
    return undefined;
  }
  return { real, links };
}
