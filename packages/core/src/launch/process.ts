import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import type { User } from '../host/user.js';
import { endMarked, signalProcess, TERMINATE_GRACE_MS } from './descendants.js';
import { markingCommand, markVariable, newMark } from './marks.js';
import { assertStartable } from './startable.js';
import { guardAgainstKill } from './watchdog.js';

const DRAIN_MS = 5000;

export interface ProcessSpec {
  command: string;
  args: readonly string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Record<string, string>;
  /** Who runs it, when not bench's own user. */
  user?: User;
  /** A sandbox ends all that it starts, so none of that need be looked for. */
  contained?: boolean;
  onStdout(chunk: Buffer): void;
  onStderr(chunk: Buffer): void;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface TrialProcess {
  stdin: Writable;
  /** Settles when it has exited, all that it started has gone, and its output is drained. */
  finished: Promise<Exit>;
  signal(signal: NodeJS.Signals): void;
  /** By signal, then by force. */
  terminate(): void;
}

/**
 * The one way in which a trial starts a process. It is on the path of every trial, where execa would double the cost
 * of a spawn.
 * @throws when the program cannot start
 */
export async function startProcess(spec: ProcessSpec): Promise<TrialProcess> {
  const release = guardAgainstKill();
  try {
    const started = await spawnMarked(spec);
    return { ...started, finished: started.finished.finally(release) };
  } catch (error) {
    release();
    throw error;
  }
}

async function spawnMarked({
  command,
  args,
  cwd,
  env,
  user,
  contained,
  onStdout,
  onStderr,
}: ProcessSpec): Promise<TrialProcess> {
  const mark = newMark();
  const marking = contained ? [] : markingCommand(mark);
  if (marking.length > 0) assertStartable(command, { cwd, PATH: env.PATH });
  const [program = command, ...words] = [...marking, command, ...args];
  const child = spawn(program, words, { ...user, cwd, env: { ...env, ...markVariable(mark) }, detached: true });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, 'error'))[0];

  let exited = false;
  let force: NodeJS.Timeout | undefined;
  let fault: unknown;
  const terminate = (): void => {
    if (exited || force) return;
    signalProcess(-pid, 'SIGTERM');
    force = setTimeout(() => signalProcess(-pid, 'SIGKILL'), TERMINATE_GRACE_MS);
  };
  // A listener that throws, as on a full disk, ends the process and rejects `finished`.
  const guarded = (listener: (chunk: Buffer) => void) => (chunk: Buffer) => {
    try {
      if (!fault) listener(chunk);
    } catch (error) {
      fault = error;
      terminate();
    }
  };
  child.stdout.on('data', guarded(onStdout));
  child.stderr.on('data', guarded(onStderr));
  // A program is free to exit without reading its input.
  child.stdin.on('error', () => {});

  const closed = new Promise((resolve) => child.once('close', resolve));
  const exit = new Promise<Exit>((resolve) => child.once('exit', (code, signal) => resolve({ code, signal })));
  const finished = exit.then(async (status) => {
    exited = true;
    clearTimeout(force);
    signalProcess(-pid, 'SIGKILL');
    if (!contained) await endMarked(mark);
    const abandon = setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, DRAIN_MS);
    await closed;
    clearTimeout(abandon);
    if (fault) throw fault;
    return status;
  });
  return { stdin: child.stdin, finished, terminate, signal: (signal) => void child.kill(signal) };
}
