import { join, resolve } from 'node:path';
import { textOrEmpty } from '../files/text.js';

/** With these variables and no HOME, git reads no user or system settings and contacts no other repository. */
export const GIT_ENVIRONMENT = {
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_ATTR_NOSYSTEM: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_ALLOW_PROTOCOL: 'none',
};

/** An object folder and, recursively, the folders that it borrows objects from through `info/alternates`. */
export function objectFolders(first: string): string[] {
  const folders = new Set([first]);
  for (const folder of folders) {
    const lines = textOrEmpty(join(folder, 'info/alternates')).split('\n');
    for (const line of lines) if (line && !line.startsWith('#')) folders.add(resolve(folder, line));
  }
  return [...folders];
}

interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

/** Runs git with `GIT_ENVIRONMENT`. It never throws: `error` says what went wrong when the exit code is not 0. */
export async function runGit(
  cwd: string,
  args: readonly string[],
  { input = '', env, signal }: GitOptions = {},
): Promise<{ exitCode?: number; stdout: Uint8Array; error: string }> {
  const { execa } = await import('execa');
  const { exitCode, stdout, stderr, shortMessage } = await execa('git', args, {
    cwd,
    input,
    env: { PATH: process.env.PATH, ...GIT_ENVIRONMENT, ...env },
    extendEnv: false,
    encoding: 'buffer',
    stripFinalNewline: false,
    cancelSignal: signal,
    reject: false,
  });
  return { exitCode, stdout, error: new TextDecoder().decode(stderr).trim() || (shortMessage ?? '') };
}
