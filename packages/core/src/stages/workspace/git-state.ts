import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { MIRROR, type TrialFolders } from '../../system/files/folders.js';
import { type BytePath, pathIn } from '../../system/files/manifest.js';
import { readIndex } from './git-index.js';

/** The entries of a git folder that make up its state. Objects count through the refs and the index. */
const STATE =
  /^(HEAD|(MERGE|CHERRY_PICK|REVERT|REBASE)_HEAD|BISECT_\w+|index|refs|packed-refs|reftable|logs|shallow|config(\.worktree)?|hooks|info|rebase-\w+|sequencer|worktrees|modules)$/;
const MAX_STATE_BYTES = 256 * 2 ** 20;
const MAX_STATE_ENTRIES = 100_000;
const UNREAD = Buffer.from('unread');

/** The files with the refs, index, settings and hooks of a trial's repositories, by path in the workspace. */
export type GitState = ReadonlyMap<BytePath, Buffer>;

/** Starts no process and follows no link. `repositories` are the folders of the workspace that hold a `.git`. */
export function readGitState({ workspace, home }: TrialFolders, repositories: readonly BytePath[]): GitState {
  const state = new Map<BytePath, Buffer>();
  const room = { bytes: MAX_STATE_BYTES, entries: MAX_STATE_ENTRIES };
  const read = (dir: string, path: BytePath, key: BytePath): void => {
    try {
      const place = pathIn(dir, path);
      const stats = lstatSync(place, { throwIfNoEntry: false });
      if (!stats) return;
      if (--room.entries < 0 || stats.size > room.bytes) state.set('.git', UNREAD);
      else if (stats.isSymbolicLink()) state.set(key, readlinkSync(place, 'buffer'));
      else if (stats.isFile()) {
        room.bytes -= stats.size;
        state.set(key, readFileSync(place));
      } else if (stats.isDirectory()) {
        const names = readdirSync(place, 'latin1');
        const isRepository = names.includes('HEAD') && (names.includes('objects') || names.includes('commondir'));
        for (const name of names) if (!isRepository || STATE.test(name)) read(dir, `${path}/${name}`, `${key}/${name}`);
      }
    } catch {
      state.set(key, UNREAD);
    }
  };
  for (const folder of repositories) read(workspace, `${folder}.git`, `${folder}.git`);
  if (repositories.includes('')) read(home, MIRROR, join('~', MIRROR));
  return state;
}

/** The files of the state that differ. Commands that only look, such as `git status`, change none. */
export function changedGitFiles(before: GitState, after: GitState): BytePath[] {
  const differs = (path: BytePath): boolean => {
    const [was, is] = [before.get(path), after.get(path)];
    if (!was || !is) return true;
    if (was.equals(is)) return false;
    const entries = posix.basename(path) === 'index' && readIndex(was);
    return !entries || JSON.stringify(entries) !== JSON.stringify(readIndex(is));
  };
  return [...new Set([...before.keys(), ...after.keys()])].filter(differs).sort();
}

/** The paths in the index of each repository in the workspace. */
export function trackedPaths(state: GitState): BytePath[] {
  return [...state].flatMap(([file, content]) => {
    const folder = /^(|.*\/)\.git\/index$/s.exec(file)?.[1];
    return folder === undefined ? [] : (readIndex(content) ?? []).map(({ path }) => folder + path);
  });
}
