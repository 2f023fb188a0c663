import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from '../processes/program.js';

/** Where bench keeps what it can make again: the results of `prepare`, and of controls. */
export function cacheDir(env: Environment): string {
  return join(env.XDG_CACHE_HOME || join(env.HOME ?? homedir(), '.cache'), 'bench');
}
