import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { CommandOptions, CommandResult } from '../../spec/spi/evaluator.js';
import { Tail } from '../../system/text/tail.js';

const OUTPUT_KEPT_BYTES = 2 ** 20;
const DRAIN_MS = 5000;

/** Runs a command with no sandbox around it, in a process group that ends with it. */
export async function runHere(
  [command = '', ...args]: readonly string[],
  { cwd, env, stdin, timeoutSeconds }: CommandOptions,
): Promise<CommandResult> {
  const child = spawn(command, args, { cwd, env: { LANG: 'C.UTF-8', ...process.env, ...env }, detached: true });
  const [stdout, stderr] = [new Tail(OUTPUT_KEPT_BYTES), new Tail(OUTPUT_KEPT_BYTES)];
  await once(child, 'spawn');
  child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
  child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
  child.stdin.on('error', () => {}).end(stdin);

  const endGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The whole group has exited already.
    }
  };
  let timedOut = false;
  let timer = setTimeout(() => {
    timedOut = true;
    endGroup();
  }, timeoutSeconds * 1000);
  child.once('exit', () => {
    clearTimeout(timer);
    endGroup();
    // A process that left the group may hold the pipes open.
    timer = setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), DRAIN_MS);
  });
  await once(child, 'close');
  clearTimeout(timer);
  return { exitCode: child.exitCode, timedOut, stdout: stdout.text(), stderr: stderr.text() };
}
