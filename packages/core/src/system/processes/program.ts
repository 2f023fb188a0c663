import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import which from 'which';
import type { HarnessProgram } from '../../spec/spi/harness.js';
import { canExecute, exposeProgram, NOBODY_NAME, temporaryDirFor, type User, userFor } from './user.js';

const VERSION_TIMEOUT_MS = 60_000;

export type Environment = Readonly<Record<string, string | undefined>>;

export type Installation =
  /** `runnablePath` is started in place of a `path` that the program's user cannot reach. */
  | { found: true; path: string; version: string | null; runnablePath?: string }
  /** `fix` is set when the program is installed but unusable, so that installing it again would not help. */
  | { found: false; reason: string; fix?: string };

export function findProgram(command: string, env: Environment): string | undefined {
  const path = which.sync(command, { path: env.PATH, nothrow: true });
  return path === null ? undefined : resolve(path);
}

/** Finds a harness's program and asks for its version, with a fresh HOME. It starts no agent. */
export async function inspectProgram(program: HarnessProgram, env: Environment): Promise<Installation> {
  const path = findProgram(program.command, env);
  if (!path) {
    const reason = program.command.includes('/') ? 'is not an executable file' : 'is not on PATH';
    return { found: false, reason: `${program.command} ${reason}` };
  }
  const user = userFor(program);
  if (!user) return askVersion(path, program, env);

  const runnable = exposeProgram(user, path);
  const installation: Installation = canExecute(user, runnable)
    ? await askVersion(runnable, program, env, user)
    : { found: false, reason: 'permission denied' };
  if (installation.found) return { ...installation, path, runnablePath: runnable === path ? undefined : runnable };
  return {
    found: false,
    reason: `it must not run as root, and ${NOBODY_NAME} cannot run ${path} (${installation.reason})`,
    fix: 'install it where every user can read and run it, such as under /usr/local, or run bench as an ordinary user',
  };
}

async function askVersion(path: string, program: HarnessProgram, env: Environment, user?: User): Promise<Installation> {
  if (!program.versionArgs) return { found: true, path, version: null };

  const { execa } = await import('execa');
  const home = mkdtempSync(join(temporaryDirFor(user), 'bench-version-'));
  try {
    if (user) chownSync(home, user.uid, user.gid);
    const { failed, stdout, stderr, shortMessage } = await execa(path, program.versionArgs, {
      ...user,
      cwd: home,
      env: { PATH: env.PATH, HOME: home, TMPDIR: home, ...program.versionEnv },
      extendEnv: false,
      stdin: 'ignore',
      timeout: VERSION_TIMEOUT_MS,
      reject: false,
    });
    if (failed) {
      const lines = stderr.trim().split('\n');
      const cause = lines.findLast((line) => /error/i.test(line)) || lines.at(-1) || shortMessage;
      return { found: false, reason: `${path} does not start: ${cause?.slice(0, 300)}` };
    }
    return { found: true, path, version: /\d+\.\d+\.\d+[\w.+-]*/.exec(`${stdout}\n${stderr}`)?.[0] ?? null };
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
