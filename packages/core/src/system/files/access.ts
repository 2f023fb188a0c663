import { accessSync, chmodSync, constants, lstatSync } from 'node:fs';

/** Lets bench read what an agent closed with chmod, which would otherwise hide a change. */
export interface Access {
  /** False when the entry stays closed. */
  open(path: Buffer): boolean;
}

/** The modes are put back afterwards, so that evaluators see them as they were left. */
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
