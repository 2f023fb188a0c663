import { type ChildProcessWithoutNullStreams, type StdioOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { Server } from 'node:net';
import type { HostCommand, SandboxProcess } from '../../spec/spi/sandbox.js';
import { killMarked, signalProcess, TERMINATE_GRACE_MS } from './descendants.js';
import { markingCommand, markVariable, newMark } from './marks.js';
import { pauseFamily } from './pause.js';
import { assertStartable } from './startable.js';
import { registerWithWatchdog } from './watchdog.js';

const DRAIN_MS = 5000;

/** A program, such as strace, that traces a process and its descendants, and exits after they have all ended. */
export interface Tracer {
  /**
   * The arguments to put before the command, which also give it the mark. The trace goes to stderr, and the command's
   * stderr to descriptor 4.
   */
  command(mark: string): string[];
  onStart(pid: number): void;
  onTrace(chunk: Buffer): void;
}

export type ProcessSpec = HostCommand & { tracer?: Tracer };
export type TrialProcess = SandboxProcess;
/** `pause` stops it with all that it started, and resolves to a function that lets them go on. */
export type HostProcess = TrialProcess & { pause(): Promise<() => void> };
export type Exit = Awaited<TrialProcess['finished']>;

/**
 * Starts a process for a trial; all of a trial's processes start here. It uses `spawn` directly, because execa would
 * double the cost of each start.
 * @throws when the program cannot start
 */
export async function startProcess(spec: ProcessSpec): Promise<HostProcess> {
  const release = registerWithWatchdog();
  try {
    const started = await spawnMarked(spec);
    return { ...started, finished: started.finished.finally(release) };
  } catch (error) {
    release();
    throw error;
  }
}

let nodeExecutable: number | undefined;

function stdioFor({ tracer, onReport, onListener }: ProcessSpec): StdioOptions {
  if (!onListener) return Array<'pipe'>(tracer ? 5 : onReport ? 4 : 3).fill('pipe');
  // As a descriptor, since the process's user may have no access to the folder that holds it.
  nodeExecutable ??= openSync(process.execPath, 'r');
  return ['pipe', 'pipe', 'pipe', 'pipe', tracer ? 'pipe' : 'ignore', 'ipc', nodeExecutable];
}

async function spawnMarked(spec: ProcessSpec): Promise<HostProcess> {
  const { command, args, cwd, env, user, contained, onStdout, onStderr, onReport, onListener, tracer } = spec;
  const mark = newMark();
  const at = performance.now();
  // The tracer gets no mark, or it would be killed before it had written the whole trace.
  const before = tracer?.command(mark) ?? (contained ? [] : markingCommand(mark));
  if (before.length > 0) assertStartable(command, { cwd, PATH: env.PATH });
  const [program = command, ...words] = [...before, command, ...args];
  const stdio = stdioFor(spec);
  const variables = tracer ? env : { ...env, ...markVariable(mark) };
  const child = spawn(program, words, {
    ...user,
    cwd,
    env: variables,
    detached: true,
    stdio,
  }) as ChildProcessWithoutNullStreams;
  const { pid } = child;
  if (pid === undefined) throw (await once(child, 'error'))[0];

  let exited = false;
  let killTimer: NodeJS.Timeout | undefined;
  let fault: unknown;
  const terminate = (): void => {
    if (exited || killTimer) return;
    signalProcess(-pid, 'SIGTERM');
    killTimer = setTimeout(() => signalProcess(-pid, 'SIGKILL'), TERMINATE_GRACE_MS);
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
  child.stdio[tracer ? 4 : 2]?.on('data', guarded(onStderr));
  tracer?.onStart(pid);
  if (tracer) child.stderr.on('data', guarded(tracer.onTrace));
  child.stdio[3]?.on('data', guarded(onReport ?? (() => {})));
  child.on('message', (message, handle) => handle instanceof Server && onListener?.(message, handle));
  // A program is free to exit without reading its input.
  child.stdin.on('error', () => {});

  const closed = new Promise((resolve) => child.once('close', resolve));
  const exit = new Promise<Exit>((resolve) => child.once('exit', (code, signal) => resolve({ code, signal })));
  const finished = exit.then(async (status) => {
    exited = true;
    clearTimeout(killTimer);
    signalProcess(-pid, 'SIGKILL');
    if (!contained) await killMarked(mark, { pid, at });
    const drainTimer = setTimeout(() => {
      for (const stream of child.stdio) stream?.destroy();
    }, DRAIN_MS);
    await closed;
    clearTimeout(drainTimer);
    if (fault) throw fault;
    return status;
  });
  return {
    stdin: child.stdin,
    finished,
    terminate,
    signal: (signal) => void child.kill(signal),
    pause: async () => (exited ? () => {} : pauseFamily(pid, mark)),
  };
}

export function describeExit({ code, signal }: Exit): string {
  return signal ? `was ended by ${signal}` : `exited ${code}`;
}
