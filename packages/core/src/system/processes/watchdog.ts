import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';
import { MARK_PREFIX } from './marks.js';

/** The watchdog is a shell, which is cheap. Its input closes when bench ends in any way, and it runs the reaper. */
const WATCH = 'while read -r line; do running=$line; done; [ "$running" = 0 ] || exec "$@"';

let watchdog: Writable | undefined;
let running = 0;

/**
 * Makes sure that a process and its descendants are killed even if bench itself is killed first.
 * @returns a function to call after those processes have ended
 */
export function registerWithWatchdog(): () => void {
  // Each line wakes the shell, so write only when the count changes between zero and non-zero.
  if (++running === 1 || !watchdog) {
    watchdog ??= startWatchdog();
    watchdog.write('1\n');
  }
  return () => {
    if (--running === 0) watchdog?.write('0\n');
  };
}

function startWatchdog(): Writable {
  const reaper = createRequire(import.meta.url).resolve('#reaper');
  const child = spawn('/bin/sh', ['-c', WATCH, 'bench-watchdog', process.execPath, reaper, MARK_PREFIX], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const lost = (): void => {
    watchdog = undefined;
  };
  child.on('error', lost).on('exit', lost).unref();
  child.stdin.on('error', lost);
  if (child.stdin instanceof Socket) child.stdin.unref();
  return child.stdin;
}
