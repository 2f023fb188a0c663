import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { openLog } from '../store/log.js';
import type { Redactor } from './redactor.js';

const MAX_BYTES = 8 * 2 ** 20;

interface OutputLog {
  listeners: Record<'onStdout' | 'onStderr', (chunk: Buffer) => void>;
  close(): void;
}

/** One file for both streams of a process that serves a trial, redacted, and cut off at a limit. */
export function openOutputLog(file: string, redactor: Redactor, onWrite?: (chunk: Buffer) => void): OutputLog {
  mkdirSync(dirname(file), { recursive: true });
  const log = openLog(file);
  let room = MAX_BYTES;
  const write = (chunk: Buffer): void => {
    if (room > 0) log.write(chunk.subarray(0, room));
    room -= chunk.length;
    onWrite?.(chunk);
  };
  const [out, err] = [redactor.stream(write), redactor.stream(write)];
  return {
    listeners: { onStdout: out.push, onStderr: err.push },
    close() {
      out.end();
      err.end();
      log.close();
    },
  };
}
