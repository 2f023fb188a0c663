// Finds what `prepare` did to the folders of its trial, and stores that.
import { lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Secret } from '../../records/secrets/redactor.js';
import { contentOf } from '../../stages/workspace/compare.js';
import { type Baseline, isReadable } from '../../stages/workspace/prepare.js';
import { copy } from '../../system/files/copy.js';
import { MIRROR, type TrialFolders } from '../../system/files/folders.js';
import { type BytePath, entryOf, isUntouched, parentOf, pathIn } from '../../system/files/manifest.js';

interface Delta {
  written: BytePath[];
  removed: BytePath[];
}

/** Copies the changes into the folders `workspace` and `home` of `dir`. */
export async function collect(baseline: Baseline, { workspace, home }: TrialFolders, dir: string): Promise<Delta> {
  const delta = await deltaOf(baseline, workspace);
  const [storedWorkspace, storedHome] = [join(dir, 'workspace'), join(dir, 'home')];
  for (const folder of [storedWorkspace, storedHome]) mkdirSync(folder);
  for (const path of delta.written) {
    mkdirSync(pathIn(storedWorkspace, parentOf(path)), { recursive: true });
    await copy(pathIn(workspace, path), pathIn(storedWorkspace, path));
  }
  for (const name of readdirSync(home, 'latin1')) {
    if (name !== MIRROR) await copy(pathIn(home, name), pathIn(storedHome, name));
  }
  return delta;
}

/** Unlike an agent's changes, these have no limits, and include empty folders and new repositories. */
async function deltaOf(baseline: Baseline, workspace: string): Promise<Delta> {
  const { manifest, others = new Map<BytePath, number>(), repositories = [] } = baseline;
  const written: BytePath[] = [];
  const suspects: BytePath[] = [];
  const present = new Set<BytePath>();
  const folders = new Set(['']);
  for (const folder of folders) {
    const prefix = folder && `${folder}/`;
    for (const name of readdirSync(pathIn(workspace, folder), 'latin1')) {
      // Each trial has a repository of its own.
      if (name === '.git' && repositories.includes(prefix)) continue;
      const path = prefix + name;
      const stats = lstatSync(pathIn(workspace, path));
      if (!(stats.isFile() || stats.isDirectory() || stats.isSymbolicLink())) continue;
      present.add(path);
      const [was, is] = [manifest.get(path), entryOf(stats)];
      if (stats.isDirectory() && others.has(path)) folders.add(path);
      else if (!was || stats.isDirectory() || was.type !== is.type || was.size !== is.size) written.push(path);
      else if (!isUntouched(was, is)) (isReadable(was) ? suspects : written).push(path);
    }
  }
  const original = await baseline.originals(suspects);
  written.push(...suspects.filter((path) => !contentOf(original(path)).equals(contentOf(pathIn(workspace, path)))));
  const removed = [...manifest.keys(), ...others.keys()].filter(
    (path) => !present.has(path) && folders.has(parentOf(path)),
  );
  return { written, removed };
}

/** Larger files are taken for archives or programs, and are not searched. */
const MAX_SEARCHED_BYTES = 32 * 2 ** 20;

interface Scan {
  bytes: number;
  /** The links and text files that name `root`. */
  namingRoot: BytePath[];
  leak?: { name: string; path: BytePath };
}

/** Measures a stored build, and searches it for the path `root` and for secrets. */
export function scan(dir: string, { root, secrets }: { root?: string; secrets: readonly Secret[] }): Scan {
  const found: Scan = { bytes: 0, namingRoot: [] };
  const pending = ['workspace', 'home'];
  for (const path of pending) {
    const file = pathIn(dir, path);
    const stats = lstatSync(file);
    if (stats.isDirectory()) {
      for (const name of readdirSync(file, 'latin1')) pending.push(`${path}/${name}`);
      continue;
    }
    found.bytes += stats.size;
    if ((!root && secrets.length === 0) || stats.size > MAX_SEARCHED_BYTES) continue;
    const content = contentOf(file);
    if (root && content.includes(root) && !content.includes(0)) found.namingRoot.push(path);
    const secret = secrets.find(({ value }) => content.includes(value));
    if (secret) found.leak ??= { name: secret.name, path };
  }
  return found;
}
