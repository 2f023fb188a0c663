import { realpathSync } from 'node:fs';
import type { Trial } from '../trial/trial.js';
import { copy } from './files.js';
import { createFolders } from './folders.js';
import { type BytePath, type Manifest, pathIn, takeManifest } from './manifest.js';

/** The workspace as the agent was given it. */
export interface Baseline {
  manifest: Manifest;
  /** Where an untouched copy of one of the manifest's entries is. */
  original(path: BytePath): Buffer;
}

export async function prepareWorkspace({ task, folders }: Trial): Promise<Baseline> {
  const { template } = task.workspace;
  createFolders(folders);
  if (template) await copy(realpathSync(template), folders.workspace);
  return {
    manifest: takeManifest(folders.workspace),
    original: (path) => pathIn(template ?? folders.scratch, path),
  };
}
