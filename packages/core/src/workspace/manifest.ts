import { lstatSync, readdirSync } from 'node:fs';

/**
 * A path within a folder, with one character for each byte. An agent can make names that are not UTF-8, and those
 * would not survive as ordinary strings.
 */
export type BytePath = string;

/** The regular files and links of a folder, each with a stamp that changes when it does. */
export type Manifest = ReadonlyMap<BytePath, string>;

export function pathIn(dir: string, path: BytePath): Buffer {
  return Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(path, 'latin1')]);
}

export function readable(path: BytePath): string {
  return Buffer.from(path, 'latin1').toString();
}

/** Reads no file and follows no link. Git's own folders, FIFOs, sockets and devices are left out. */
export function takeManifest(dir: string): Manifest {
  const manifest = new Map<BytePath, string>();
  const pending = lstatSync(dir, { throwIfNoEntry: false })?.isDirectory() ? [''] : [];
  for (const folder of pending) {
    for (const name of readdirSync(pathIn(dir, folder), 'latin1')) {
      if (name === '.git') continue;
      const path = folder + name;
      const stats = lstatSync(pathIn(dir, path), { bigint: true });
      if (stats.isDirectory()) pending.push(`${path}/`);
      else if (stats.isFile() || stats.isSymbolicLink()) {
        manifest.set(path, `${stats.mode} ${stats.size} ${stats.ino} ${stats.mtimeNs} ${stats.ctimeNs}`);
      }
    }
  }
  return manifest;
}

export function differingPaths(before: Manifest, after: Manifest): BytePath[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort();
}
