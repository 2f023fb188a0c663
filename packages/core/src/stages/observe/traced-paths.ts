import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { pathAndParents } from '../../system/files/paths.js';

const MAX_LINK_HOPS = 40;

/**
 * Resolves paths as they were when a system call was made. The disk alone is not enough: the trace is read a moment
 * later, when a link may be gone, and a sandbox has folders that bench cannot see.
 */
export class TracedPaths {
  /** The symbolic links that were made during the trace, with their targets. */
  readonly links = new Map<string, string>();
  /** The original path of each entry that was moved or mounted, by its new path. */
  readonly origins = new Map<string, string>();

  /** Follows links as far as the path exists. With `follow: false`, a link at its end is the answer. */
  resolve(path: string, { follow = true, cwd = '/' } = {}): string {
    const rest = (isAbsolute(path) ? path : `${cwd}/${path}`).split('/').reverse();
    let reached = '/';
    let hops = 0;
    for (let name = rest.pop(); name !== undefined; name = rest.pop()) {
      const next = name === '..' ? dirname(reached) : join(reached, name);
      const target = (follow || rest.length > 0) && hops < MAX_LINK_HOPS ? this.targetOf(next, cwd) : undefined;
      if (target === undefined) {
        reached = next;
        continue;
      }
      hops++;
      if (isAbsolute(target)) reached = '/';
      rest.push(...target.split('/').reverse());
    }
    return reached;
  }

  /** The name that a file had before anything was moved. */
  original(path: string): string {
    if (this.origins.size === 0) return path;
    const moved = pathAndParents(path).find((above) => this.origins.has(above));
    return moved === undefined ? path : join(this.origins.get(moved) ?? moved, path.slice(moved.length));
  }

  private targetOf(path: string, cwd: string): string | undefined {
    // bench's /proc describes different processes from the agent's /proc.
    if (path.startsWith('/proc/')) return { '/proc/self/cwd': cwd, '/proc/self/root': '/' }[path];
    try {
      const onDisk = () =>
        lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
      return this.links.get(path) ?? onDisk();
    } catch {
      return undefined;
    }
  }
}
