import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import which from 'which';
import type { HarnessProgram } from '../spi/harness.js';

const VERSION_TIMEOUT_MS = 60_000;

export type Environment = Readonly<Record<string, string | undefined>>;

export type Installation = { found: true; path: string; version: string | null } | { found: false; reason: string };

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
  if (!program.versionArgs) return { found: true, path, version: null };

  const { execa } = await import('execa');
  const home = mkdtempSync(join(tmpdir(), 'bench-version-'));
  try {
    const { failed, stdout, stderr, shortMessage } = await execa(path, program.versionArgs, {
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
