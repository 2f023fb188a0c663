import { chmodSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folders of one trial, which no other shares. */
export interface TrialFolders {
  root: string;
  workspace: string;
  home: string;
  temp: string;
  /** For bench's own working files; not the agent's. */
  scratch: string;
}

export function nameFolders(workspacesDir: string, trialId: string): TrialFolders {
  const root = join(workspacesDir, `bench-${trialId}`);
  return {
    root,
    workspace: join(root, 'workspace'),
    home: join(root, 'home'),
    temp: join(root, 'tmp'),
    scratch: join(root, 'scratch'),
  };
}

export function createFolders({ root, workspace, home, temp }: TrialFolders): void {
  mkdirSync(dirname(root), { recursive: true });
  mkdirSync(root, { mode: 0o700 });
  for (const dir of [workspace, home, temp]) mkdirSync(dir);
}

export function removeFolder(dir: string): void {
  try {
    rmSync(dir, { recursive: true, force: true });
  } catch {
    // Tools leave read-only folders behind; Go's module cache is one.
    unlock(Buffer.from(dir));
    rmSync(dir, { recursive: true, force: true });
  }
}

function unlock(dir: Buffer): void {
  chmodSync(dir, 0o700);
  for (const entry of readdirSync(dir, { withFileTypes: true, encoding: 'buffer' })) {
    if (entry.isDirectory()) unlock(Buffer.concat([dir, Buffer.from('/'), entry.name]));
  }
}
