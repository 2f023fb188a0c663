import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';
import { MARK_PREFIX } from './marks.js';

/** Its input ends when bench does, however that happens. A shell waits for it, since one costs almost nothing. */
const WATCH = 'while read -r line; do running=$line; done; [ "$running" = 0 ] || exec "$@"';

let watchdog: Writable | undefined;
let running = 0;

/**
 * Has a process's descendants ended should bench be killed before it can end them itself.
 * @returns what to call once they have gone
 */
export function registerWithWatchdog(): () => void {
  // Each line wakes the shell, which need only know whether any process runs.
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
