import { randomUUID } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, unlinkSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ownerTag } from './owner.js';

const MAX_NESTED_PATH_BYTES = 256;

/** Where a sandbox shows the folder of every trial, so that prompts and replies hold no path of one trial alone. */
export const FIXED_ROOT = '/bench-trial';

/** In the trial's HOME: the repository to which a worktree belongs. */
export const MIRROR = '.repository.git';

/** The folders of one trial, which no other shares. */
export interface TrialFolders {
  root: string;
  workspace: string;
  home: string;
  temp: string;
  /** For bench's own working files; not the agent's. */
  scratch: string;
  /** For the state of the product under test, under the task's `store_root`. */
  store?: string;
}

/** The folder's name identifies the process that must remove it. A crash could leave it without a marker file. */
export function nameFolders(workspacesDir: string, trialId: string, kept = false, storeRoot?: string): TrialFolders {
  const name = kept ? `bench-kept-${trialId}` : `bench-${ownerTag()}-${trialId.slice(0, 8)}`;
  const root = join(workspacesDir, name);
  return {
    root,
    workspace: join(root, 'workspace'),
    home: join(root, 'home'),
    temp: join(root, 'tmp'),
    scratch: join(root, 'scratch'),
    store: storeRoot && join(storeRoot, name),
  };
}

/** The folder for a copy of HOME as the setup hook left it. */
export function givenHome({ root }: TrialFolders): string {
  return join(root, 'scratch', 'given-home');
}

/** The graders' HOME, where a sandbox mounts it. No command can put a link in its place here. */
export function graderHome({ root }: TrialFolders): string {
  return join(root, 'scratch', 'grader-home');
}

/** The owner tag in a trial folder's name. Undefined for a kept folder, or one that is not a trial's. */
export function ownerOf(name: string): string | undefined {
  return /^bench-([0-9a-f]{6}-[1-9]\d*-[0-9a-z]+)-[0-9a-f]{8}$/.exec(name)?.[1];
}

export function createFolders({ root, workspace, home, temp, store }: TrialFolders): void {
  mkdirSync(dirname(root), { recursive: true });
  mkdirSync(root, { mode: 0o700 });
  for (const dir of [workspace, home, temp]) mkdirSync(dir);
  if (store) mkdirSync(store, { recursive: true });
}

/** Removes an entry of any kind, and follows no link. */
export function removeFolder(dir: string | Buffer): void {
  try {
    rmSync(dir, { recursive: true, force: true });
  } catch {
    if (lstatSync(dir, { throwIfNoEntry: false })?.isDirectory()) makeRemovable(Buffer.from(dir));
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Like `removeFolder`, but does not block other trials: freeing a folder's blocks can wait for the disk. */
export async function discardFolder(dir: string): Promise<void> {
  try {
    await removeTree(Buffer.from(dir), lstatSync(dir));
  } catch {
    removeFolder(dir);
  }
}

/** When this rejects, no removal is still in progress. Node's own `rm` does not promise that. */
async function removeTree(path: Buffer, entry: { isDirectory(): boolean }): Promise<void> {
  if (!entry.isDirectory()) return unlinkSync(path);
  await Promise.allSettled(entriesOf(path).map((below) => removeTree(inside(path, below.name), below)));
  await rmdir(path);
}

const entriesOf = (dir: Buffer) => readdirSync(dir, { withFileTypes: true, encoding: 'buffer' });

/** Joins paths that need not be UTF-8. */
export function inside(dir: string | Buffer, name: string | Buffer): Buffer {
  return Buffer.concat([Buffer.from(dir), Buffer.from('/'), Buffer.from(name)]);
}

/** Makes read-only folders writable, such as Go's module cache, and moves up those nested too deep for a path. */
function makeRemovable(root: Buffer): void {
  const pending = [root];
  for (let dir = pending.pop(); dir; dir = pending.pop()) {
    chmodSync(dir, 0o700);
    if (dir.length > root.length + MAX_NESTED_PATH_BYTES) {
      const nearer = inside(root, randomUUID());
      renameSync(dir, nearer);
      dir = nearer;
    }
    for (const entry of entriesOf(dir)) {
      if (entry.isDirectory()) pending.push(inside(dir, entry.name));
    }
  }
}
