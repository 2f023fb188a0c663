import { spawnSync } from 'node:child_process';
import { chmodSync, constants, copyFileSync, existsSync, linkSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { HarnessProgram } from '../../spec/spi/harness.js';

export interface User {
  uid: number;
  gid: number;
}

/** The ids that Linux keeps for a user who owns nothing. They need no entry in /etc/passwd. */
const NOBODY: User = { uid: 65534, gid: 65534 };

export const NOBODY_NAME = `the unprivileged user ${NOBODY.uid}`;

/** The user for programs that must not run as root. Undefined unless bench runs as root. */
export function unprivilegedUser(): User | undefined {
  return process.geteuid?.() === 0 ? NOBODY : undefined;
}

/** Who runs a program, when that is not bench's own user. */
export function userFor(program: HarnessProgram | null): User | undefined {
  return program?.unprivileged ? unprivilegedUser() : undefined;
}

/** Whether the user can run a file or enter a folder. Tested as that user, since mode bits do not show ACLs. */
export function canExecute(user: User, path: string): boolean {
  return spawnSync('/bin/sh', ['-c', 'test -x "$0"', path], { ...user, cwd: '/', env: {} }).status === 0;
}

/** The paths that pass a shell test as the user: `-e` for reachable, `-r` for readable. */
export function pathsPassingTest(user: User, test: '-e' | '-r', paths: readonly string[]): Set<string> {
  const script = 'for path; do if [ "$0" "$path" ]; then printf "%s\\0" "$path"; fi; done';
  const options = { ...user, cwd: '/', env: {}, encoding: 'utf8' } as const;
  const { stdout, error } = spawnSync('/bin/sh', ['-c', script, test, ...paths], options);
  if (error) throw error;
  return new Set(stdout.split('\0'));
}

/** Whether the user can enter a folder or, if it does not exist yet, its nearest existing parent. */
export function canReach(user: User, dir: string): boolean {
  return existsSync(dir) || dirname(dir) === dir ? canExecute(user, dir) : canReach(user, dirname(dir));
}

/** The default temporary folder, or /tmp when the user cannot enter the default one. */
export function temporaryDirFor(user: User | undefined): string {
  return !user || canReach(user, tmpdir()) ? tmpdir() : '/tmp';
}

const exposed = new Map<string, string>();

/**
 * A path at which the user can run a program. A program in a folder that the user cannot enter, such as /root, is
 * linked or copied to a temporary folder until bench exits, so the original's permissions need not change.
 */
export function exposeProgram(user: User, path: string): string {
  if (canExecute(user, path)) return path;
  const known = exposed.get(path);
  if (known && existsSync(known)) return known;

  const dir = mkdtempSync(join(temporaryDirFor(user), 'bench-program-'));
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }));
  chmodSync(dir, 0o755);
  const runnablePath = join(dir, basename(path));
  try {
    linkSync(realpathSync(path), runnablePath);
  } catch {
    copyFileSync(path, runnablePath, constants.COPYFILE_FICLONE);
  }
  exposed.set(path, runnablePath);
  return runnablePath;
}
