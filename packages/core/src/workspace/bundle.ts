import { chmodSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../records/digest.js';
import { writeText } from './files.js';

export const BUNDLE_DIR = '.agent/skills';

export interface BundleFile {
  /** A regular file, with its links resolved. */
  source: string;
  /** Under `BUNDLE_DIR`. */
  destination: string;
  executable: boolean;
  sha256: string;
}

export function copyBundle(files: readonly BundleFile[], workspace: string): void {
  for (const file of files) {
    const path = join(BUNDLE_DIR, file.destination);
    const content = readFileSync(file.source);
    // The result records the hash that the plan took.
    if (sha256(content) !== file.sha256) throw new Error(`${file.source}, of the bundle, changed during the run`);
    if (lstatSync(join(workspace, path), { throwIfNoEntry: false }))
      throw new Error(`the bundle would replace the workspace's own ${path}`);
    writeText(workspace, path, content);
    if (file.executable) chmodSync(join(workspace, path), 0o755);
  }
}
