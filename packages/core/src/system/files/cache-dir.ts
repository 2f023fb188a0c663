import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where bench keeps what it can make again: the results of `prepare`, and of controls. */
export function cacheDir(env: Readonly<Record<string, string | undefined>>): string {
  return join(env.XDG_CACHE_HOME || join(env.HOME ?? homedir(), '.cache'), 'bench');
}
