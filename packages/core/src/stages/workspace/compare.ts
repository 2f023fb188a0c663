import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import type { Access } from '../../system/files/access.js';
import {
  type BytePath,
  differingPaths,
  type Entry,
  entryOf,
  foldersOf,
  isUntouched,
  isWhole,
  listTree,
  looksAlike,
  parentOf,
  pathIn,
  type Tree,
} from '../../system/files/manifest.js';
import { fileStats, GITIGNORE, IgnoreRules } from './ignore-rules.js';
import { type Baseline, isReadable } from './prepare.js';

export interface Change {
  path: BytePath;
  was?: Entry;
  is?: Entry;
  /** The folder or file through which it is ignored. Unset for the agent's work. */
  ignoredAt?: BytePath;
}

/** How the workspace differs from what the agent was given. */
export interface Comparison {
  after: Tree;
  work: Change[];
  ignored: Change[];
  original(path: BytePath): Buffer;
  current(path: BytePath): Buffer;
  canRead(change: Change): boolean;
}

type IgnoredAt = (path: BytePath, isFolder: boolean) => BytePath | undefined;

/** Reads only the files that may have changed. */
export async function compare(baseline: Baseline, workspace: string, access: Access): Promise<Comparison> {
  const { known } = baseline;
  const listed = listTree(workspace, access, { known });
  const ignoredAt = await givenRules(baseline, workspace);
  // Ignore rules are slow, so the listing applies them only when the workspace is too large to list whole.
  const after = isWhole(listed)
    ? listed
    : listTree(workspace, access, { known, isIgnored: (path, isFolder) => ignoredAt(path, isFolder) !== undefined });
  const suspects = differingPaths(baseline.manifest, after.manifest).map(
    (path): Change => ({ path, was: baseline.manifest.get(path), is: after.manifest.get(path) }),
  );
  const original = await baseline.originals(
    suspects.filter(({ was }) => was && isReadable(was)).map(({ path }) => path),
  );
  const current = (path: BytePath): Buffer => pathIn(workspace, path);
  const canRead = ({ path, was, is }: Change): boolean =>
    (!was || isReadable(was)) && (!is || (isReadable(is) && access.open(current(path))));

  const changed = suspects.filter((change) => {
    const { path, was, is } = change;
    if (!was || !is || was.type !== is.type || was.size !== is.size) return true;
    return canRead(change) ? !contentOf(original(path)).equals(contentOf(current(path))) : !looksAlike(was, is);
  });
  for (const change of changed) change.ignoredAt = ignoredAt(change.path, (change.is ?? change.was)?.type === 'unread');
  const work = changed.filter((change) => change.ignoredAt === undefined);
  const ignored = changed.filter((change) => change.ignoredAt !== undefined);
  return { after, work, ignored, original, current, canRead };
}

export function contentOf(file: Buffer): Buffer {
  return lstatSync(file).isSymbolicLink() ? readlinkSync(file, 'buffer') : readFileSync(file);
}

/** The `.gitignore` files count as they were given, so that an agent cannot hide its work by editing one. */
async function givenRules(baseline: Baseline, workspace: string): Promise<IgnoredAt> {
  const { manifest } = baseline;
  const gitignores = await givenGitignores(baseline, workspace);
  let givenFolders: Set<BytePath> | undefined;
  const rules = new IgnoreRules({
    gitignoreOf: (folder) => gitignores.get(folder),
    holds: (folder, name) =>
      manifest.has(posix.join(folder, name)) || Boolean(fileStats(workspace, posix.join(folder, name))),
    wasGivenWithout(path, marker) {
      givenFolders ??= foldersOf(manifest.keys());
      return (manifest.has(path) || givenFolders.has(path)) && !manifest.has(marker);
    },
  });
  let tracked: Set<BytePath> | undefined;
  return (path, isFolder) => {
    const place = rules.ignoredAt(path, isFolder);
    if (place === undefined) return undefined;
    if (!tracked) {
      const files = [...(baseline.tracked?.() ?? [])];
      tracked = new Set([...files, ...foldersOf(files)]);
    }
    return tracked.has(path) ? undefined : place;
  };
}

/** The given `.gitignore` texts by folder. An unchanged one is read in place, which saves running git. */
async function givenGitignores(baseline: Baseline, workspace: string): Promise<Map<BytePath, string>> {
  const given = [...baseline.manifest].filter(
    ([path, entry]) => `/${path}`.endsWith(`/${GITIGNORE}`) && entry.type !== 'link' && isReadable(entry),
  );
  const touched = given.flatMap(([path, was]) => {
    const stats = fileStats(workspace, path);
    return stats && isUntouched(was, entryOf(stats)) ? [] : [path];
  });
  const original = await baseline.originals(touched);
  const fileOf = (path: BytePath): Buffer => (touched.includes(path) ? original(path) : pathIn(workspace, path));
  return new Map(given.map(([path]) => [parentOf(path), readFileSync(fileOf(path), 'latin1')]));
}
