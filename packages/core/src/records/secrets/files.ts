import { chmodSync, createReadStream, statSync } from 'node:fs';
import { openLog } from '../store/log.js';
import type { Redactor } from './redactor.js';

/** Copies a regular file without its secrets. */
export async function copyRedacted(
  redactor: Redactor,
  source: string | Buffer,
  destination: string | Buffer,
): Promise<void> {
  const log = openLog(destination);
  try {
    const sink = redactor.stream(log.write);
    for await (const chunk of createReadStream(source)) sink.push(chunk);
    sink.end();
  } finally {
    log.close();
  }
  chmodSync(destination, statSync(source).mode & 0o777);
}
