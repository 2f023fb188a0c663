import { accessSync, chmodSync, constants, lstatSync } from 'node:fs';

/** Lets bench read entries that an agent made unreadable with chmod, which would otherwise hide a change. */
export interface Access {
  /** Makes the entry readable if needed. Returns false when that fails. */
  open(path: Buffer): boolean;
}

/** Runs `work`, then restores the modes that it changed, so that evaluators see them as the agent left them. */
export async function withAccess<Result>(work: (access: Access) => Promise<Result>): Promise<Result> {
  const opened: [path: Buffer, mode: number][] = [];
  const open = (path: Buffer): boolean => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return true;
    const needed = constants.R_OK | (stats.isDirectory() ? constants.X_OK : 0);
    const isOpen = (): boolean => succeeds(() => accessSync(path, needed));
    if (isOpen()) return true;
    if (succeeds(() => chmodSync(path, stats.mode | (needed << 6)))) opened.push([path, stats.mode]);
    return isOpen();
  };
  try {
    return await work({ open });
  } finally {
    for (const [path, mode] of opened.reverse()) chmodSync(path, mode);
  }
}

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}
