import { closeSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import which from 'which';
import { orUndefined } from '../errors.js';

const SHEBANG_BYTES = 256;

interface SearchContext {
  cwd: string;
  PATH: string | undefined;
}

/**
 * Checks a command that a wrapper program will start. The wrapper would report a missing command with an exit code that
 * the command itself might give, and a broken grader would then look like a failed trial.
 * @throws when the executable file, or the interpreter on its `#!` line, is missing
 */
export function assertStartable(command: string, place: SearchContext): void {
  const obstacle = obstacleToStart(command, place);
  if (obstacle) throw new Error(obstacle);
}

export function obstacleToStart(command: string, { cwd, PATH }: SearchContext): string | undefined {
  const find = (name: string): string | null =>
    which.sync(name.includes('/') ? resolve(cwd, name) : name, { path: PATH, nothrow: true });
  const file = find(command);
  if (!file) return `${command} is ${command.includes('/') ? 'not an executable file' : 'not on PATH'}`;
  const interpreter = interpreterOf(file);
  return interpreter && !find(interpreter) ? `its interpreter ${JSON.stringify(interpreter)} is missing` : undefined;
}

function interpreterOf(file: string): string | undefined {
  return /^#![ \t]*([^ \t\n\0]+)/.exec(programHeader(file, SHEBANG_BYTES).toString())?.[1];
}

/** The first bytes of a program file, padded with zeros. */
export function programHeader(file: string, length: number): Buffer {
  const header = Buffer.alloc(length);
  // A binary can be executable without being readable. Its header is then all zeros.
  const descriptor = orUndefined(() => openSync(file, 'r'));
  if (descriptor === undefined) return header;
  orUndefined(() => readSync(descriptor, header));
  closeSync(descriptor);
  return header;
}
